package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.util.ShutdownHookManager;
import trotter.engine.remote.AttemptThread;
import trotter.engine.remote.TaskAttempt;
import trotter.engine.remote.TaskSpec;
import trotter.engine.remote.Worker;

/** Runs one task attempt inside a mapper or a reducer. */
final class AttemptRunner {
    /** The configuration key of the milliseconds that an attempt may be idle. */
    static final String TIMEOUT_KEY = "trotter.task.timeout";

    private static final long POLL_MILLISECONDS = 250;

    /** Tells Hadoop that the attempt is alive, and how much of it is done. */
    interface Heartbeat {
        void send(double fraction) throws IOException, InterruptedException;
    }

    private AttemptRunner() {}

    /** Runs an attempt, writes its manifest, and returns the sinks that failed in it. */
    static Set<Integer> attempt(
            MapReduceJobSpec spec,
            TaskSpec task,
            Set<Integer> failedSinks,
            MapReduceTransport transport,
            TaskAttemptContext context,
            String maxAttemptsKey,
            Heartbeat heartbeat)
            throws IOException, InterruptedException {
        Configuration configuration = context.getConfiguration();
        TaskAttemptID id = context.getTaskAttemptID();
        FailedAttempts failed = new FailedAttempts(spec.folder());
        TaskAttempt attempt = new TaskAttempt(
                task, id.getId() + 1, failed.before(id) + 1 >= configuration.getInt(maxAttemptsKey, 1), failedSinks);
        long timeout = configuration.getLong(TIMEOUT_KEY, 0);
        Path filesZip =
                spec.shipsFiles() ? MapReduceJobSpec.localFile(configuration, MapReduceJobSpec.FILES_ZIP) : null;
        try (Worker worker = new Worker(
                        spec.jobSpec(), filesZip, Path.of(System.getProperty("java.io.tmpdir")), spec.tasksPerJvm());
                AttemptThread running = worker.start(attempt, transport, () -> {})) {
            AttemptThread.AttemptResult result;
            while ((result = running.await(POLL_MILLISECONDS)) == null) {
                // Hadoop's own timeout is left to end a JVM that has frozen, since it cannot say where a task is stuck.
                running.throwIfStuck(timeout);
                heartbeat.send(running.fraction());
            }
            // Preemption also kills the attempt's commands, and their failure must not be reported.
            if (ShutdownHookManager.get().isShutdownInProgress()) {
                throw new InterruptedException("the container is stopping");
            }
            new AttemptManifest(task.stage(), task.index(), result.report(), transport.finish())
                    .write(spec.manifests(), id.toString());
            return result.failedSinks();
        } catch (IOException | RuntimeException failure) {
            if (!ShutdownHookManager.get().isShutdownInProgress()) {
                try {
                    failed.add(id);
                } catch (IOException leftToClient) {
                    failure.addSuppressed(leftToClient);
                }
            }
            throw failure;
        }
    }
}
