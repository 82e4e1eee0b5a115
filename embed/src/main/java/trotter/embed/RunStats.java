package trotter.embed;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** The statistics of one call or one run of the command. */
public final class RunStats extends PigStats {
    private final List<ScriptException> failures = new ArrayList<>();
    private final Map<String, List<PigStats>> pipelines = new LinkedHashMap<>();
    private boolean embedded;

    RunStats(ScriptState script) {
        scriptState = script;
        start();
    }

    /** Those of a run that did nothing. */
    public static RunStats empty() {
        RunStats stats = new RunStats(ScriptState.get());
        stats.finish(0, Settings.DEFAULTS);
        return stats;
    }

    void add(ScriptException failure) {
        failures.add(failure);
    }

    /** Makes this the statistics of a control script, which ran these pipelines. */
    void embed(Map<String, List<PigStats>> byName) {
        embedded = true;
        pipelines.putAll(byName);
        byName.values().forEach(runs -> runs.forEach(run -> run.getJobGraph().forEach(jobPlan::add)));
    }

    List<ScriptException> failures() {
        return failures;
    }

    void finish(int code, Settings settings) {
        stop();
        returnCode = code;
        pigContext.getProperties().putAll(settings.values());
        if (!failures.isEmpty()) {
            errorThrowable = PigExceptions.exception(failures, PigExceptions.PARSE);
            errorMessage = errorThrowable.getMessage();
        }
    }

    /** One for each STORE, in the order in which they ran. */
    public List<ExecJob> stores() {
        List<ExecJob> stores = new ArrayList<>();
        for (JobStats job : jobPlan) {
            for (OutputStats output : job.getOutputs()) {
                stores.add(new CompletedStore(output, ((CompletedJobStats) job).failure(output), this));
            }
        }
        return stores;
    }

    @Override
    public String getFeatures() {
        Set<Feature> all = EnumSet.noneOf(Feature.class);
        jobPlan.forEach(job -> all.addAll(((CompletedJobStats) job).features()));
        return Feature.text(all);
    }

    @Override
    public boolean isEmbedded() {
        return embedded;
    }

    @Override
    public Map<String, List<PigStats>> getAllStats() {
        return pipelines;
    }

    @Override
    public List<String> getAllErrorMessages() {
        List<String> messages = new ArrayList<>();
        failures.forEach(failure -> messages.add(PigExceptions.text(failure.diagnostics())));
        pipelines.values().forEach(runs -> runs.forEach(run -> messages.addAll(run.getAllErrorMessages())));
        return messages;
    }

    @Override
    public String getDisplayString() {
        return jobPlan.getJobList().stream().map(JobStats::getDisplayString).collect(Collectors.joining());
    }
}
