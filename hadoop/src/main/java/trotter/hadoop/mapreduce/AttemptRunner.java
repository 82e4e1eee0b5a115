package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import trotter.engine.remote.AttemptThread;
import trotter.engine.remote.TaskAttempt;
import trotter.engine.remote.TaskSpec;
import trotter.engine.remote.Worker;

/** Runs one task attempt inside a mapper or a reducer. */
final class AttemptRunner {
    /** Hadoop starts the attempts of each new application master at the next multiple of this. */
    private static final int ATTEMPTS_PER_MASTER = 1000;

    private static final long HEARTBEAT_MILLISECONDS = 1000;

    private AttemptRunner() {}

    /** Runs an attempt, writes its manifest, and returns the sinks that failed in it. */
    static Set<Integer> attempt(
            MapReduceJobSpec spec,
            TaskSpec task,
            Set<Integer> failedSinks,
            MapReduceTransport transport,
            TaskAttemptContext context,
            String maxAttemptsKey)
            throws IOException, InterruptedException {
        Configuration configuration = context.getConfiguration();
        int number = context.getTaskAttemptID().getId() + 1;
        TaskAttempt attempt = new TaskAttempt(
                task, number, number % ATTEMPTS_PER_MASTER >= configuration.getInt(maxAttemptsKey, 1), failedSinks);
        Path filesZip =
                spec.shipsFiles() ? MapReduceJobSpec.localFile(configuration, MapReduceJobSpec.FILES_ZIP) : null;
        try (Worker worker = new Worker(
                        spec.jobSpec(), filesZip, Path.of(System.getProperty("java.io.tmpdir")), spec.tasksPerJvm());
                AttemptThread running = worker.start(attempt, transport, () -> {})) {
            AttemptThread.AttemptResult result;
            // Hadoop kills a task that reports no progress for long, which a large sort would otherwise cause.
            while ((result = running.await(HEARTBEAT_MILLISECONDS)) == null) {
                context.progress();
            }
            new AttemptManifest(task.stage(), task.index(), result.report(), transport.finish())
                    .write(spec.manifests(), context.getTaskAttemptID().toString());
            return result.failedSinks();
        }
    }
}
