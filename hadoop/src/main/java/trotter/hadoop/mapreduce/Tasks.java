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

/** What a map and a reducer have in common. */
final class Tasks {
    /** Hadoop starts the attempts of each new application master at the next multiple of this. */
    private static final int ATTEMPTS_PER_MASTER = 1000;

    private static final long HEARTBEAT_MILLISECONDS = 1000;

    private Tasks() {}

    /** Runs an attempt, posts its receipt, and gives the sinks that it failed. */
    static Set<Integer> attempt(
            MapReduceJobSpec orders,
            TaskSpec task,
            Set<Integer> failedSinks,
            MapReduceShuffleIo conveyor,
            TaskAttemptContext context,
            String mostAttemptsKey)
            throws IOException, InterruptedException {
        Configuration configuration = context.getConfiguration();
        int number = context.getTaskAttemptID().getId() + 1;
        TaskAttempt attempt = new TaskAttempt(
                task, number, number % ATTEMPTS_PER_MASTER >= configuration.getInt(mostAttemptsKey, 1), failedSinks);
        Path parcel = orders.hasParcel() ? MapReduceJobSpec.localFile(configuration, MapReduceJobSpec.PARCEL) : null;
        try (Worker worker = new Worker(
                        orders.bundle(), parcel, Path.of(System.getProperty("java.io.tmpdir")), orders.tasksPerJvm());
                AttemptThread running = worker.start(attempt, conveyor, () -> {})) {
            AttemptThread.Result result;
            // Hadoop kills a task that is silent for long, as one is while it sorts.
            while ((result = running.await(HEARTBEAT_MILLISECONDS)) == null) {
                context.progress();
            }
            new AttemptManifest(task.stage(), task.index(), result.report(), conveyor.finish())
                    .post(orders.receipts(), context.getTaskAttemptID().toString());
            return result.failedSinks();
        }
    }
}
