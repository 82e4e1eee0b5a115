package trotter.session.batch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.io.StreamCommand;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.job.Progress;
import trotter.engine.local.LocalBackend;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.vector.Batch;
import trotter.language.explain.ExecutionEstimate;
import trotter.language.plan.Load;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.outcome.JobReport;

/** Jobs that store nothing and count in no summary: those behind EXPLAIN and ILLUSTRATE. */
public record DryRuns(JobServices jobs) {
    /** The rows of each DUMP sink, and how many rows reached each sink, by id. */
    public record Result(Map<Integer, List<Batch>> rows, Map<Integer, Long> counts, List<Warnings.Warning> warnings) {
        public List<Batch> rowsOf(int sink) {
            return rows.getOrDefault(sink, List.of());
        }
    }

    /** Rows in memory, in place of a LOAD's files. */
    private record MemoryLoader(List<Batch> batches) implements Loader, Split {
        @Override
        public List<Split> splits(long targetBytes) {
            return List.of(this);
        }

        @Override
        public long bytes() {
            return 1;
        }

        @Override
        public BatchReader open(Split split, Load load, TaskContext task) {
            Iterator<Batch> rest = batches.iterator();
            return () -> rest.hasNext() ? rest.next() : null;
        }
    }

    /** An input that is missing may be written later, and until then its size cannot decide how a join runs. */
    public ExecutionEstimate estimate(Query query) {
        Map<Integer, Loader> loaders = new HashMap<>();
        Set<Integer> missing = new HashSet<>();
        for (Load load : query.loads()) {
            try {
                loaders.put(load.id(), loader(load));
            } catch (ScriptException absent) {
                loaders.put(load.id(), new MemoryLoader(List.of()));
                missing.add(load.id());
            }
        }
        ExecutionEstimate estimate = jobs.backend()
                .estimate(new Job(
                        query,
                        loaders,
                        Map.of(),
                        streamCommands(query),
                        rows -> {},
                        jobs.functions(),
                        jobs.jobSettings(),
                        new Progress()));
        Map<Integer, Long> bytes = new HashMap<>(estimate.inputBytes());
        bytes.keySet().removeAll(missing);
        return new ExecutionEstimate(
                estimate.query(), bytes, missing.isEmpty() ? estimate.joinMethods() : new IdentityHashMap<>());
    }

    /**
     * Runs a query as it stands, in this JVM and with each stage as one task, so that a LIMIT ends the reading.
     *
     * @param given by id, the rows of the LOADs that are not to read their files
     * @throws ScriptException the first failure of any sink
     */
    public Result run(Query query, Map<Integer, List<Batch>> given) {
        Map<Integer, Loader> loaders = new HashMap<>();
        for (Load load : query.loads()) {
            List<Batch> rows = given.get(load.id());
            loaders.put(load.id(), rows == null ? loader(load) : new MemoryLoader(rows));
        }
        Settings settings = jobs.jobSettings()
                .with(Setting.OPTIMISER.key(), "false")
                .with(Setting.SMALL_INPUT_BYTES.key(), Long.toString(Long.MAX_VALUE));
        Progress progress = new Progress();
        Deque<Batch> dumped = new ArrayDeque<>();
        Job job = new Job(
                query, loaders, Map.of(), streamCommands(query), dumped::add, jobs.functions(), settings, progress);
        jobs.context().observer().jobStarted(progress);
        try {
            return result(
                    query,
                    jobs.context().cancellation().during(() -> new LocalBackend().run(job), progress::cancel),
                    dumped);
        } finally {
            jobs.context().observer().jobEnded(JobReport.NOTHING);
        }
    }

    public void warn(Diagnostic warning) {
        jobs.context().observer().warned(warning);
    }

    private Map<Integer, StreamCommand> streamCommands(Query query) {
        Map<Integer, StreamCommand> streamCommands = new HashMap<>();
        query.streams()
                .forEach(stream ->
                        streamCommands.put(stream.id(), jobs.streamCommands().prepare(stream, null)));
        return streamCommands;
    }

    private static Result result(Query query, JobResult jobResult, Deque<Batch> dumped) {
        Map<Integer, List<Batch>> rows = new HashMap<>();
        for (Sink sink : query.sinks()) {
            ScriptException failure = jobResult.failures().get(sink.id());
            if (failure != null) {
                throw failure;
            }
            if (sink.action() instanceof Sink.Dump) {
                List<Batch> own = new ArrayList<>();
                for (long left = jobResult.rowsWritten().getOrDefault(sink.id(), 0L);
                        left > 0;
                        left -= dumped.remove().size()) {
                    own.add(dumped.element());
                }
                rows.put(sink.id(), own);
            }
        }
        return new Result(rows, jobResult.rowsWritten(), jobResult.warnings());
    }

    private Loader loader(Load load) {
        return jobs.connectors().open(load, jobs.jobSettings(), warning -> {});
    }
}
