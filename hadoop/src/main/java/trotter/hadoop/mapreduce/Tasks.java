package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import trotter.engine.remote.Assignment;
import trotter.engine.remote.Attempt;
import trotter.engine.remote.Running;
import trotter.engine.remote.Worker;

/** What a map and a reducer have in common. */
final class Tasks {
    /** Hadoop starts the attempts of each new application master at the next multiple of this. */
    private static final int ATTEMPTS_PER_MASTER = 1000;

    private static final long HEARTBEAT_MILLISECONDS = 1000;

    private Tasks() {}

    /** Runs an attempt, posts its receipt, and gives the sinks that it failed. */
    static Set<Integer> attempt(
            Orders orders,
            Assignment task,
            Set<Integer> failedSinks,
            TaskConveyor conveyor,
            TaskAttemptContext context,
            String mostAttemptsKey)
            throws IOException, InterruptedException {
        Configuration configuration = context.getConfiguration();
        int number = context.getTaskAttemptID().getId() + 1;
        Attempt attempt = new Attempt(
                task, number, number % ATTEMPTS_PER_MASTER >= configuration.getInt(mostAttemptsKey, 1), failedSinks);
        Path parcel = orders.hasParcel() ? Orders.localFile(configuration, Orders.PARCEL) : null;
        try (Worker worker = new Worker(
                        orders.bundle(), parcel, Path.of(System.getProperty("java.io.tmpdir")), orders.tasksPerJvm());
                Running running = worker.start(attempt, conveyor, () -> {})) {
            Running.Result result;
            // Hadoop kills a task that is silent for long, as one is while it sorts.
            while ((result = running.await(HEARTBEAT_MILLISECONDS)) == null) {
                context.progress();
            }
            new Receipt(task.stage(), task.index(), result.report(), conveyor.finish())
                    .post(orders.receipts(), context.getTaskAttemptID().toString());
            return result.failedSinks();
        }
    }
}
