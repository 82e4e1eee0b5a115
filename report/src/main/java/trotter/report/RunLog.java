package trotter.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Progress;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.report.model.JobSummary;
import trotter.report.model.ReportMessage;
import trotter.report.model.RunSummary;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.ForwardingObserver;
import trotter.session.outcome.JobReport;
import trotter.session.outcome.Observer;

/** Records the events of a session for the report, and forwards them. Another thread may ask for the summary. */
final class RunLog extends ForwardingObserver {
    private record Ended(JobReport report, long nanos) {}

    private record Failed(Diagnostic error, int jobsBefore) {}

    private final Instant started = Instant.now();
    private final long startedNanos = System.nanoTime();
    private final List<Source> scripts = new ArrayList<>();
    private final List<Source> imports = new ArrayList<>();

    /** The names of the parameters, by value. */
    private final Map<String, String> parameters = new HashMap<>();

    private final List<Failed> errors = new ArrayList<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final List<Ended> jobs = new ArrayList<>();
    private long jobStartedNanos;

    RunLog(Observer next) {
        super(next);
    }

    @Override
    public void failed(ScriptException failure) {
        synchronized (this) {
            failure.diagnostics().forEach(error -> errors.add(new Failed(error, jobs.size())));
        }
        next.failed(failure);
    }

    @Override
    public void warned(Diagnostic warning) {
        synchronized (this) {
            warnings.add(warning);
        }
        next.warned(warning);
    }

    @Override
    public void scriptRead(Source script) {
        synchronized (this) {
            scripts.add(script);
        }
        next.scriptRead(script);
    }

    @Override
    public void scriptImported(Source file) {
        synchronized (this) {
            imports.add(file);
        }
        next.scriptImported(file);
    }

    @Override
    public void parameterUsed(String name, String value) {
        synchronized (this) {
            parameters.putIfAbsent(value, name);
        }
        next.parameterUsed(name, value);
    }

    @Override
    public void jobStarted(Progress progress) {
        synchronized (this) {
            jobStartedNanos = System.nanoTime();
        }
        next.jobStarted(progress);
    }

    @Override
    public void jobEnded(JobReport report) {
        synchronized (this) {
            if (!report.allResults().isEmpty()) {
                jobs.add(new Ended(report, System.nanoTime() - jobStartedNanos));
            }
        }
        next.jobEnded(report);
    }

    /** The locations of the LOADs of all jobs. */
    synchronized List<Location> inputs() {
        return jobs.stream()
                .flatMap(job -> job.report().allResults().stream())
                .flatMap(result -> result.loads().stream())
                .map(Load::location)
                .distinct()
                .toList();
    }

    synchronized RunSummary summary(String script, Settings settings, ExitCode exitCode) {
        long nanos = System.nanoTime() - startedNanos;

        Redactor redactor = redactor(settings);
        Listings listings = new Listings(redactor, imports);
        scripts.forEach(listings::add);

        List<JobSummariser> summarisers = new ArrayList<>();
        List<JobSummary> summaries = new ArrayList<>();
        List<ReportMessage> shownWarnings = new ArrayList<>();
        warnings.forEach(warning -> shownWarnings.add(message(warning, 1, null, listings, redactor)));
        for (Ended job : jobs) {
            JobSummariser summariser = new JobSummariser(summaries.size() + 1, job.report(), listings, redactor);
            summarisers.add(summariser);
            summaries.add(summariser.summary(job.nanos()));
            job.report()
                    .warnings()
                    .forEach(warning -> shownWarnings.add(message(
                            warning.first(),
                            warning.count(),
                            summariser.stepOfWarning(warning.first()),
                            listings,
                            redactor)));
        }
        List<ReportMessage> shownErrors = new ArrayList<>();
        for (Failed failed : errors) {
            // A missing input is reported before its job starts, and any other failure just after its job.
            String step = summarisers.stream()
                    .skip(Math.max(0, failed.jobsBefore() - 1))
                    .flatMap(job -> job.stepOfError(failed.error()).stream())
                    .findFirst()
                    .orElse(null);
            shownErrors.add(message(failed.error(), 1, step, listings, redactor));
        }
        String mode = settings.text(Setting.MODE).toLowerCase(Locale.ROOT);
        return new RunSummary(
                redactor.hide(script),
                mode.isEmpty() ? "local" : mode,
                started,
                nanos,
                exitCode,
                shownErrors,
                shownWarnings,
                summaries,
                listings.all());
    }

    private Redactor redactor(Settings settings) {
        Set<Source> sources = new LinkedHashSet<>(scripts);
        sources.addAll(imports);
        // A control script may also give single statements.
        jobs.forEach(job -> job.report()
                .query()
                .nodes()
                .forEach(node -> sources.add(node.label().span().source())));
        return new Redactor(settings, parameters, sources);
    }

    private static ReportMessage message(
            Diagnostic diagnostic, long count, @Nullable String step, Listings listings, Redactor redactor) {
        Span span = diagnostic.span();
        return new ReportMessage(
                redactor.hide(diagnostic.message()),
                diagnostic.details().stream().map(redactor::hide).toList(),
                count,
                span == null ? null : listings.mention(span),
                step);
    }
}
