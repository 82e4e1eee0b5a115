package trotter.engine.remote;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Progress;
import trotter.engine.stage.RunningTasks;
import trotter.engine.stage.TaskRunner;
import trotter.engine.task.Subjects;
import trotter.engine.task.TaskActivity;
import trotter.language.setting.Setting;
import trotter.language.source.Span;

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

    /** What other threads can see of a running attempt. */
    record AttemptStatus(Progress progress, TaskActivity activity, RunningTasks running) {}

    private final AttemptStatus status;
    private final IdleTimer idleTimer;
    private final FutureTask<AttemptResult> result;
    private final Thread thread;

    AttemptThread(Callable<AttemptResult> attempt, AttemptStatus status, Runnable ended) {
        this.status = status;
        result = new FutureTask<>(attempt) {
            @Override
            protected void done() {
                ended.run();
            }
        };
        thread = new Thread(null, Subjects.inheriting(result), "pig-task", TaskRunner.STACK_BYTES);
        thread.setDaemon(true);
        idleTimer = new IdleTimer(thread, status.activity());
        thread.start();
    }

    /** How much of its input the attempt has read, from 0 to 1. */
    public double fraction() {
        return status.progress().doneBytes()
                / (double) Math.max(1, status.progress().totalBytes());
    }

    /**
     * Throws a failure for the cluster to retry, if the attempt has been idle for too long. Call it several times a
     * second while waiting.
     *
     * @param timeout in milliseconds, or zero for none
     */
    public void throwIfStuck(long timeout) {
        if (timeout > 0 && idleTimer.idleMilliseconds() > timeout) {
            Span statement = status.running().blame();
            IllegalStateException stuck =
                    new IllegalStateException("the task was idle for longer than " + Setting.TASK_TIMEOUT.key()
                            + ", which is " + timeout + " ms" + (statement == null ? "" : ", at " + statement));
            stuck.setStackTrace(thread.getStackTrace());
            throw stuck;
        }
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
