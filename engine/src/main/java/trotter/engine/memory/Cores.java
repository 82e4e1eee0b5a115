package trotter.engine.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the cores that a job may use in this JVM and that no thread is using, so that a reader can borrow them. */
public final class Cores {
    private final AtomicInteger idle;

    public Cores(int count) {
        idle = new AtomicInteger(count);
    }

    /** Takes a core even if none is idle, as a task does. */
    public void take() {
        idle.decrementAndGet();
    }

    public boolean takeIfIdle() {
        return idle.getAndUpdate(count -> count > 0 ? count - 1 : count) > 0;
    }

    public void release() {
        idle.incrementAndGet();
    }

    /** Whether there are more threads than cores, so that one which only borrowed its core should give it back. */
    public boolean areShort() {
        return idle.get() < 0;
    }
}
