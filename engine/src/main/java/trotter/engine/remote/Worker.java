package trotter.engine.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Progress;
import trotter.engine.job.TaskPieces;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.remote.AttemptThread.AttemptStatus;
import trotter.engine.spill.Spiller;
import trotter.engine.stage.FailedSinks;
import trotter.engine.stage.RunningTasks;
import trotter.engine.stage.Stage;
import trotter.engine.stage.TaskCounts;
import trotter.engine.stage.TaskRunner;
import trotter.engine.task.Resources;
import trotter.engine.task.TaskActivity;
import trotter.engine.task.Warnings;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Runs the tasks of one job in a JVM of a cluster. Threads share it. */
public final class Worker implements AutoCloseable {

    private final JobSpec jobSpec;
    private final Settings settings;
    private final @Nullable Path filesZip;
    private final Path localFolder;
    private final JobSerializer serializer = new JobSerializer();
    private final Resources resources = new Resources();
    private @Nullable OpenJob opened;

    private record OpenJob(TaskEnvironment environment, JobSpec.Stages stages) {}

    /**
     * @param filesZip the client's {@link ShippedFiles}, if it sent any
     * @param localFolder a local folder that the cluster clears
     * @param slots how many tasks this JVM runs at once
     */
    public Worker(JobSpec jobSpec, @Nullable Path filesZip, Path localFolder, int slots) {
        this.jobSpec = jobSpec;
        this.filesZip = filesZip;
        this.localFolder = localFolder;
        // Each attempt gets a fixed share of memory, so that a retry spills at the same rows as the attempt before.
        long share = MemoryBudget.limit(jobSpec.settings(), Runtime.getRuntime().maxMemory()) / slots;
        Settings taskSettings = jobSpec.settings().with(Setting.MEMORY_BYTES.key(), Long.toString(Math.max(1, share)));
        settings = taskSettings.text(Setting.SPILL_FOLDER).isEmpty()
                ? taskSettings.with(Setting.SPILL_FOLDER.key(), localFolder.toString())
                : taskSettings;
    }

    /** The job's settings, with one task's share of memory and this JVM's spill folder. */
    public Settings settings() {
        return settings;
    }

    public PartitionAssignment assignment() {
        return jobSpec.assignment();
    }

    /**
     * Starts an attempt. A failure that may be transient is thrown for the cluster to retry, unless this is the last
     * attempt.
     *
     * @param ended called when the attempt's result is ready
     */
    public AttemptThread start(TaskAttempt attempt, RemoteTransport transport, Runnable ended) {
        AttemptStatus status = new AttemptStatus(new Progress(), new TaskActivity(), new RunningTasks());
        return new AttemptThread(() -> run(attempt, transport, status), status, ended);
    }

    private AttemptThread.AttemptResult run(TaskAttempt attempt, RemoteTransport transport, AttemptStatus status)
            throws IOException {
        Warnings warnings = new Warnings(settings);
        FailedSinks failures = new FailedSinks();
        failures.add(
                attempt.failedSinks(),
                Diagnostic.error("an earlier task failed", null).exception());
        TaskCounts counts = null;
        byte[] printed = new byte[0];
        Spiller spiller = new Spiller(settings, 1);
        try (spiller) {
            OpenJob job = open();
            Thread.currentThread().setContextClassLoader(job.environment().classes());
            counts = run(
                    job,
                    attempt,
                    status,
                    new TaskRunner(
                            settings,
                            job.environment().functions(),
                            job.stages().scalars(),
                            transport,
                            spiller,
                            warnings,
                            failures,
                            status.running(),
                            jobSpec.seed(),
                            () -> Thread.currentThread().isInterrupted()
                                    || retryableFailure(attempt, failures) != null));
            printed = job.environment().takePrinted();
        } catch (ScriptException setupFailure) {
            failures.add(attempt.task().sinks(), setupFailure);
        }
        ScriptException retried = retryableFailure(attempt, failures);
        if (retried != null) {
            throw retried;
        }
        Map<Integer, ScriptException> newFailures = new HashMap<>(failures.bySink());
        newFailures.keySet().removeAll(attempt.failedSinks());
        TaskReport report = new TaskReport(
                attempt.task().stage(),
                attempt.task().index(),
                attempt.number(),
                counts,
                newFailures,
                warnings.byKey(),
                spiller.spilledBytes(),
                new TaskEnvironment.TaskOutput(status.activity().counters(), printed));
        return new AttemptThread.AttemptResult(serializer.serializeReport(report), Set.copyOf(newFailures.keySet()));
    }

    /** Runs the task. If it crashes, this adds the crash to the runner's failures and returns null. */
    private static @Nullable TaskCounts run(OpenJob job, TaskAttempt attempt, AttemptStatus status, TaskRunner runner) {
        TaskSpec task = attempt.task();
        Stage stage =
                Objects.requireNonNull(job.stages().byId().get(task.stage())).withSplits(task.allSplits());
        TaskPieces pieces = task.pieces(status.progress());
        try {
            return runner.run(
                    stage,
                    task.index(),
                    attempt.number(),
                    pieces::next,
                    rows -> {},
                    pieces::reached,
                    status.activity());
        } catch (CancellationException stopped) {
            throw new IllegalStateException("the attempt was stopped", retryableFailure(attempt, runner.failures()));
        } catch (RuntimeException | Error thrown) {
            Throwable located =
                    thrown instanceof OutOfMemoryError error ? runner.running().locate(error) : thrown;
            runner.failures()
                    .add(
                            stage.sinks(),
                            job.environment()
                                    .explain(located)
                                    .orAt(stage.label().span()));
            return null;
        }
    }

    /**
     * A failure that the cluster should retry, or null. One without a cause comes from a check on the data, and would
     * only recur.
     */
    private static @Nullable ScriptException retryableFailure(TaskAttempt attempt, FailedSinks failures) {
        return attempt.last()
                ? null
                : failures.bySink().values().stream()
                        .filter(failure -> failure.getCause() != null)
                        .findFirst()
                        .orElse(null);
    }

    private synchronized OpenJob open() throws IOException {
        if (opened == null) {
            Path root = Path.of("/");
            if (!jobSpec.sameMachine()) {
                Path folder = Files.createTempDirectory(Files.createDirectories(localFolder), "pig-files-");
                resources.onClose(() -> ShippedFiles.discard(folder));
                root = folder;
            }
            if (filesZip != null) {
                ShippedFiles.unpack(filesZip, root);
            }
            TaskEnvironment environment = jobSpec.environment().open(root, settings);
            resources.onClose(environment::close);
            opened = new OpenJob(environment, serializer.deserializeStages(jobSpec.stages(), environment));
        }
        return opened;
    }

    @Override
    public synchronized void close() {
        resources.close();
    }
}
