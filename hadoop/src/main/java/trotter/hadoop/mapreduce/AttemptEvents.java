package trotter.hadoop.mapreduce;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.jspecify.annotations.Nullable;

/** Follows, from the client, how the attempts of one MapReduce job end. */
final class AttemptEvents {
    private static final int EVENTS_PER_CALL = 1000;

    private final Job job;
    private final FailedAttempts failedAttempts;
    private int seen;
    private @Nullable TaskAttemptID lastFailed;

    AttemptEvents(Job job, FailedAttempts failedAttempts) {
        this.job = job;
        this.failedAttempts = failedAttempts;
    }

    /** Marks the attempts that have failed since the last call. One that was preempted counts as killed, not failed. */
    void poll() throws IOException, InterruptedException {
        TaskCompletionEvent[] events;
        do {
            events = job.getTaskCompletionEvents(seen, EVENTS_PER_CALL);
            seen += events.length;
            for (TaskCompletionEvent event : events) {
                if (event.getStatus() == TaskCompletionEvent.Status.FAILED
                        || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
                    lastFailed = event.getTaskAttemptId();
                    failedAttempts.add(lastFailed);
                }
            }
        } while (events.length > 0);
    }

    /** Hadoop's diagnostics for the last failed attempt, followed by those for the job. */
    String diagnostics() throws IOException, InterruptedException {
        // The history server, which may have taken over, lists the events in its own order.
        seen = 0;
        poll();
        return (lastFailed == null ? "" : String.join("\n", job.getTaskDiagnostics(lastFailed)) + "\n")
                + job.getStatus().getFailureInfo();
    }
}
