package trotter.engine.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/**
 * Knows which statement each task of a job is running, so that one can be named if the heap runs out. Finding that one
 * allocates nothing.
 */
public final class RunningTasks {
    private final List<StepTimers> tasks = new ArrayList<>();
    private final OutOfMemoryError thrashing = new OutOfMemoryError("nearly all the time went to garbage collection");
    private volatile @Nullable StepTimers blamed;

    /** What the JVM threw at the task that is blamed. */
    private volatile @Nullable OutOfMemoryError thrown;

    private @Nullable Span exhaustedAt;

    synchronized void started(StepTimers task) {
        tasks.add(task);
    }

    synchronized void ended(StepTimers task) {
        tasks.remove(task);
    }

    synchronized void ranOutOfMemory(StepTimers task, OutOfMemoryError error) {
        if (thrown == null) {
            thrown = error;
            blamed = task;
            exhaustedAt = task.span();
        }
    }

    /** The statement of the task that first ran out of memory or, if none has, of the one that is longest in its step. */
    public synchronized @Nullable Span blame() {
        StepTimers slowest = null;
        for (int i = 0; i < tasks.size(); i++) {
            slowest = slowest == null || tasks.get(i).since() < slowest.since() ? tasks.get(i) : slowest;
        }
        if (blamed == null && slowest != null) {
            blamed = slowest;
            exhaustedAt = slowest.span();
        }
        return exhaustedAt;
    }

    /**
     * An error for a heap that is nearly full.
     *
     * @param withStack whether there is room to give it the stack of the task that is blamed
     */
    public OutOfMemoryError giveUp(boolean withStack) {
        blame();
        StepTimers task = blamed;
        if (task != null && withStack) {
            thrashing.setStackTrace(task.thread.getStackTrace());
        }
        return thrashing;
    }

    /** The error with the statement that is blamed, if there is one. */
    public OutOfMemoryError locate(OutOfMemoryError error) {
        Span span = blame();
        return span == null ? error : new StatementOutOfMemory(span, Objects.requireNonNullElse(thrown, error));
    }
}
