package trotter.session.batch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import trotter.engine.io.Loader;
import trotter.engine.io.Storer;
import trotter.engine.io.StreamCommand;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.job.Progress;
import trotter.engine.vector.Batch;
import trotter.formats.Connectors;
import trotter.formats.connector.Output;
import trotter.formats.connector.TableSink;
import trotter.formats.file.Place;
import trotter.formats.file.WrittenFiles;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.plan.Stream;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.outcome.JobReport;
import trotter.session.state.SessionContext;

/** One job: opens the inputs and outputs of its sinks, calls the back end, and commits or aborts each output. */
final class JobRun {
    private final JobServices jobs;
    private final SessionContext context;
    private final Connectors connectors;
    private final List<PendingSink> sinks;
    private final Function<List<Sink>, Query> queries;
    private final Predicate<Batch> rows;
    private final Settings settings;
    private final Progress progress = new Progress();
    private final Map<Integer, Load> loads = new LinkedHashMap<>();
    private final Map<Integer, Loader> loaders = new HashMap<>();
    private final Map<Integer, Runnable> inputChecks = new HashMap<>();
    private final Map<PendingSink, Output> outputs = new HashMap<>();
    private final Set<PendingSink> replacing = new HashSet<>();
    private final Map<Integer, StreamCommand> commands = new HashMap<>();
    private Query query = new Query(List.of());
    private JobResult jobResult = JobResult.NONE;
    private final List<JobReport.RowCount> stored = new ArrayList<>();

    JobRun(JobServices jobs, List<PendingSink> sinks, Function<List<Sink>, Query> queries, Predicate<Batch> rows) {
        this.jobs = jobs;
        this.sinks = sinks;
        this.queries = queries;
        this.rows = rows;
        context = jobs.context();
        connectors = jobs.connectors();
        settings = jobs.jobSettings();
    }

    /**
     * Runs the sinks, and marks those that fail. Those that are already marked do not run.
     *
     * @param failDependents fails further sinks, as after a failed ASSERT. It runs before the back end starts, and again
     *     before the commit
     */
    void run(Runnable failDependents) {
        context.observer().jobStarted(progress);
        try {
            openInputs();
            failDependents.run();
            forHealthy(this::openOutput);
            forHealthy(this::prepareCommands);
            execute();
            checkInputs();
            failDependents.run();
            commit();
        } finally {
            outputs.values().forEach(Output::abort);
            context.observer().jobEnded(report());
        }
    }

    private void forHealthy(Consumer<PendingSink> step) {
        forHealthy(sinks, step);
    }

    private void forHealthy(List<PendingSink> chosen, Consumer<PendingSink> step) {
        for (PendingSink pending : chosen) {
            try {
                if (pending.failure == null) {
                    step.accept(pending);
                }
            } catch (ScriptException failure) {
                pending.fail(failure.orAt(pending.span()));
            }
        }
    }

    private void openInputs() {
        forHealthy(pending -> {
            List<Diagnostic> missing = new ArrayList<>();
            for (Load load : pending.loads) {
                try {
                    loaders.computeIfAbsent(load.id(), id -> open(load));
                    loads.put(load.id(), load);
                } catch (ScriptException failure) {
                    missing.addAll(failure.diagnostics());
                }
            }
            if (!missing.isEmpty()) {
                throw new ScriptException(missing, null);
            }
        });
    }

    private Loader open(Load load) {
        Loader loader = connectors.open(load, settings, context.observer()::warned);
        inputChecks.put(
                load.id(),
                connectors
                        .source(load.loader(), load.location(), settings)
                        .watch(
                                loader,
                                warning -> context.observer()
                                        .warned(warning.orAt(load.label().span()))));
        return loader;
    }

    /** Fails the sinks that read an input which has changed. */
    private void checkInputs() {
        for (Load load : loads.values()) {
            try {
                Objects.requireNonNull(inputChecks.get(load.id())).run();
            } catch (ScriptException changed) {
                sinks.stream()
                        .filter(pending -> pending.loads.stream().anyMatch(read -> read.id() == load.id()))
                        .forEach(pending ->
                                pending.fail(changed.orAt(load.label().span())));
            }
        }
    }

    private void openOutput(PendingSink pending) {
        Sink.Store store = pending.store();
        if (store != null) {
            TableSink sink = connectors.sink(store);
            if (sink.overwrites() && jobs.locations().exists(store.location())) {
                replacing.add(pending);
                // A user's storer removes the old output as it starts.
                context.fileSystems().written().sync();
            }
            outputs.put(pending, sink.begin(pending.span(), this::reads));
        }
    }

    private boolean reads(Location location) {
        return loads.values().stream().anyMatch(load -> jobs.locations().reads(load.location(), location));
    }

    private void prepareCommands(PendingSink pending) {
        Output output = outputs.get(pending);
        for (Stream stream : pending.streams) {
            commands.computeIfAbsent(
                    stream.id(),
                    id -> jobs.streamCommands().prepare(stream, output == null ? null : output.destination()));
        }
    }

    private void execute() {
        List<Sink> healthy = new ArrayList<>();
        forHealthy(pending -> healthy.add(pending.sink));
        if (healthy.isEmpty()) {
            return;
        }
        Map<Integer, Storer> storers = new HashMap<>();
        outputs.forEach((pending, output) -> storers.put(pending.sink.id(), output.storer()));
        query = queries.apply(healthy);
        Job job = new Job(query, loaders, storers, commands, this::deliver, jobs.functions(), settings, progress);
        try {
            jobResult = context.cancellation().during(() -> jobs.backend().run(job), progress::cancel);
        } catch (CancellationException cancelled) {
            // Unless the user cancelled, the job stopped because the reader of a DUMP wanted no more rows.
            context.cancellation().throwIfRequested();
        } catch (ScriptException failure) {
            forHealthy(pending -> {
                throw failure;
            });
        }
        forHealthy(pending -> {
            ScriptException failure = jobResult.failures().get(pending.sink.id());
            if (failure != null) {
                throw failure;
            }
        });
    }

    private void deliver(Batch batch) {
        if (!progress.isCancelled() && !rows.test(batch)) {
            progress.cancel();
        }
    }

    /**
     * A folder goes before any inside it. An overwrite goes last, since the other outputs may be all that is left of what
     * it removes. Otherwise the script's order holds.
     */
    private void commit() {
        List<PendingSink> outerFirst = new ArrayList<>(sinks);
        outerFirst.removeIf(pending -> !outputs.containsKey(pending));
        Map<PendingSink, Integer> ranks = new HashMap<>();
        outerFirst.forEach(
                pending -> ranks.put(pending, replacing.contains(pending) ? Integer.MAX_VALUE : depth(pending)));
        outerFirst.sort((one, other) -> Integer.compare(ranks.getOrDefault(one, 0), ranks.getOrDefault(other, 0)));
        WrittenFiles written = context.fileSystems().written();
        forHealthy(outerFirst, pending -> {
            if (replacing.contains(pending)) {
                written.sync();
            }
            Objects.requireNonNull(outputs.get(pending)).commit(settings);
            Place place = jobs.locations().real(pending.location());
            // Unless the storer made this folder, files that were already there are not its output.
            if (place != null && (pending.makesFolder || !replacing.contains(pending))) {
                written.addStored(place);
            }
            if (pending.job == null) {
                stored.add(new JobReport.RowCount(pending.location().written(), rowsWritten(pending), pending.span()));
            }
        });
    }

    private long rowsWritten(PendingSink pending) {
        return jobResult.rowsWritten().getOrDefault(pending.sink.id(), 0L);
    }

    private int depth(PendingSink store) {
        return jobs.locations().identity(store.location()).split("/", -1).length;
    }

    private JobReport report() {
        List<JobReport.RowCount> read = new ArrayList<>();
        for (Load load : loads.values()) {
            Long count = jobResult.rowsRead().get(load.id());
            if (count != null) {
                read.add(new JobReport.RowCount(
                        load.location().written(), count, load.label().span()));
            }
        }

        List<JobReport.Result> results = new ArrayList<>();
        List<JobReport.Result> handedOver = new ArrayList<>();
        for (PendingSink pending : sinks) {
            JobReport.Result result =
                    new JobReport.Result(pending.sink, pending.loads, rowsWritten(pending), pending.failure);
            (pending.job == null ? results : handedOver).add(result);
        }
        return new JobReport(
                read,
                stored,
                jobResult.warnings(),
                jobResult.spilledBytes(),
                results,
                handedOver,
                query,
                jobResult.profile());
    }
}
