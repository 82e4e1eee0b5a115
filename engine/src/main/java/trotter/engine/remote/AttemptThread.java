package trotter.engine.remote;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import trotter.engine.stage.TaskRunner;
import trotter.engine.task.Subjects;

/** Runs a task attempt on a thread of its own, because the threads of Hadoop and Spark have too little stack. */
public final class AttemptThread implements AutoCloseable {
    private static final long GRACE_MILLISECONDS = 2000;

    /**
     * How an attempt ended.
     *
     * @param report for {@link RemoteJob#accept}
     * @param failedSinks the sinks that failed in this attempt; later tasks must skip them, since their rows are
     *     incomplete
     */
    public record AttemptResult(byte[] report, Set<Integer> failedSinks) {}

    private final FutureTask<AttemptResult> result;
    private final Thread thread;

    AttemptThread(Callable<AttemptResult> attempt, Runnable ended) {
        result = new FutureTask<>(attempt) {
            @Override
            protected void done() {
                ended.run();
            }
        };
        thread = new Thread(null, Subjects.inheriting(result), "pig-task", TaskRunner.STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Waits for the result, and returns null if the attempt is still running. Throws a failure that the cluster should
     * retry.
     */
    public @Nullable AttemptResult await(long milliseconds) throws InterruptedException {
        try {
            return result.get(milliseconds, TimeUnit.MILLISECONDS);
        } catch (TimeoutException running) {
            return null;
        } catch (ExecutionException failed) {
            // The cluster passes this on to JVMs that may not have the exception's own class.
            throw new IllegalStateException(new RemoteCause(Objects.requireNonNull(failed.getCause())));
        }
    }

    /** Stops the attempt, if it has not ended. One that is stuck in a user's function is left behind. */
    @Override
    public void close() {
        result.cancel(true);
        try {
            thread.join(GRACE_MILLISECONDS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
