package trotter.engine.stage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/**
 * Knows which statement each task of a job is running, so that one can be named if the heap runs out. Finding that one
 * allocates nothing.
 */
public final class RunningTasks {
    private final List<StepTimers> tasks = new ArrayList<>();
    private volatile @Nullable StepTimers blamed;
    private @Nullable Span exhaustedAt;

    synchronized void started(StepTimers task) {
        tasks.add(task);
    }

    synchronized void ended(StepTimers task) {
        tasks.remove(task);
    }

    synchronized void ranOutOfMemory(StepTimers task) {
        if (blamed == null) {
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
        if (slowest != null) {
            ranOutOfMemory(slowest);
        }
        return exhaustedAt;
    }

    /** An error for a heap that is nearly full, with the stack of the task that is blamed. */
    public OutOfMemoryError giveUp() {
        blame();
        StepTimers task = blamed;
        OutOfMemoryError error = new OutOfMemoryError("nearly all the time went to garbage collection");
        if (task != null) {
            error.setStackTrace(task.thread.getStackTrace());
        }
        return error;
    }

    /** The error with the statement that is blamed, if there is one. */
    public OutOfMemoryError locate(OutOfMemoryError error) {
        Span span = blame();
        return span == null ? error : new StatementOutOfMemory(span, error);
    }
}
