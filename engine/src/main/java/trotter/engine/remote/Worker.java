package trotter.engine.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.spill.Spiller;
import trotter.engine.stage.FailedSinks;
import trotter.engine.stage.Stage;
import trotter.engine.stage.TaskCounts;
import trotter.engine.stage.TaskRunner;
import trotter.engine.task.Resources;
import trotter.engine.task.Warnings;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Runs the tasks of one job in a JVM of a cluster. Threads share it. */
public final class Worker implements AutoCloseable {

    private final JobSpec bundle;
    private final Settings settings;
    private final @Nullable Path parcel;
    private final Path scratch;
    private final JobSerializer wire = new JobSerializer();
    private final Resources resources = new Resources();
    private @Nullable Opened opened;

    private record Opened(TaskEnvironment workshop, JobSpec.Stages stages) {}

    /**
     * @param parcel the client's files, if it sent any
     * @param scratch a local folder that the cluster clears
     * @param slots how many tasks this JVM runs at once
     */
    public Worker(JobSpec bundle, @Nullable Path parcel, Path scratch, int slots) {
        this.bundle = bundle;
        this.parcel = parcel;
        this.scratch = scratch;
        // With a budget of its own, an attempt spills where the last one did.
        long share = MemoryBudget.limit(bundle.settings(), Runtime.getRuntime().maxMemory()) / slots;
        Settings own = bundle.settings().with(Setting.MEMORY_BYTES.key(), Long.toString(Math.max(1, share)));
        settings = own.text(Setting.SPILL_FOLDER).isEmpty()
                ? own.with(Setting.SPILL_FOLDER.key(), scratch.toString())
                : own;
    }

    /** As one task sees them. */
    public Settings settings() {
        return settings;
    }

    public PartitionAssignment routes() {
        return bundle.routes();
    }

    /**
     * Starts an attempt. A failure that another attempt might not meet is left to the cluster, unless this one is the last.
     *
     * @param ended told once its result is there
     */
    public AttemptThread start(TaskAttempt attempt, ShuffleIo conveyor, Runnable ended) {
        return new AttemptThread(() -> run(attempt, conveyor), ended);
    }

    private AttemptThread.Result run(TaskAttempt attempt, ShuffleIo conveyor) throws IOException {
        Warnings warnings = new Warnings(settings);
        FailedSinks failures = new FailedSinks();
        failures.add(
                attempt.failedSinks(),
                Diagnostic.error("an earlier task failed", null).exception());
        TaskCounts counts = null;
        TaskEnvironment.Traces traces = new TaskEnvironment.Traces(Map.of(), new byte[0]);
        Spiller spiller = new Spiller(settings, 1);
        try (spiller) {
            Opened job = open();
            Thread.currentThread().setContextClassLoader(job.workshop().classes());
            counts = run(
                    job,
                    attempt,
                    new TaskRunner(
                            settings,
                            job.workshop().functions(),
                            job.stages().scalars(),
                            new TaskTransport(conveyor),
                            spiller,
                            warnings,
                            failures,
                            bundle.seed(),
                            () -> Thread.currentThread().isInterrupted() || worthRetrying(attempt, failures) != null));
            traces = job.workshop().takeTraces();
        } catch (ScriptException unequipped) {
            failures.add(attempt.task().sinks(), unequipped);
        }
        ScriptException retried = worthRetrying(attempt, failures);
        if (retried != null) {
            throw retried;
        }
        Map<Integer, ScriptException> own = new HashMap<>(failures.bySink());
        own.keySet().removeAll(attempt.failedSinks());
        TaskReport report = new TaskReport(
                attempt.task().stage(),
                attempt.task().index(),
                attempt.number(),
                counts,
                own,
                warnings.byKey(),
                spiller.spilledBytes(),
                traces);
        return new AttemptThread.Result(wire.packReport(report), Set.copyOf(own.keySet()));
    }

    /** Null if it crashed, which is then among the runner's failures. */
    private static @Nullable TaskCounts run(Opened job, TaskAttempt attempt, TaskRunner runner) {
        TaskSpec task = attempt.task();
        Stage stage =
                JobSpec.withSplits(Objects.requireNonNull(job.stages().byId().get(task.stage())), task.allSplits());
        Iterator<Integer> pieces = IntStream.range(task.from(), task.to()).iterator();
        try {
            return runner.run(
                    stage,
                    task.index(),
                    attempt.number(),
                    () -> pieces.hasNext() ? pieces.next() : -1,
                    rows -> {},
                    bytes -> {});
        } catch (CancellationException stopped) {
            throw new IllegalStateException("the attempt was stopped", worthRetrying(attempt, runner.failures()));
        } catch (RuntimeException | Error fault) {
            runner.failures()
                    .add(
                            stage.sinks(),
                            job.workshop().explain(fault).orAt(stage.label().span()));
            return null;
        }
    }

    /** A failure without a cause is the verdict of a check on the rows, which would only be repeated. */
    private static @Nullable ScriptException worthRetrying(TaskAttempt attempt, FailedSinks failures) {
        return attempt.last()
                ? null
                : failures.bySink().values().stream()
                        .filter(failure -> failure.getCause() != null)
                        .findFirst()
                        .orElse(null);
    }

    private synchronized Opened open() throws IOException {
        if (opened == null) {
            Path root = Path.of("/");
            if (!bundle.sameMachine()) {
                Path own = Files.createTempDirectory(Files.createDirectories(scratch), "pig-files-");
                resources.onClose(() -> ShippedFiles.discard(own));
                root = own;
            }
            if (parcel != null) {
                ShippedFiles.unpack(parcel, root);
            }
            TaskEnvironment workshop = bundle.kit().open(root, settings);
            resources.onClose(workshop::close);
            opened = new Opened(workshop, wire.unpackStages(bundle.stages(), workshop));
        }
        return opened;
    }

    @Override
    public synchronized void close() {
        resources.close();
    }
}
