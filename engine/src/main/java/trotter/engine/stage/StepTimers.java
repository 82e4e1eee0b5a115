package trotter.engine.stage;

import java.util.concurrent.atomic.AtomicLong;
import trotter.language.source.Span;

/** Charges all of a task's time and spill to one step at a time. It reads the clock twice for each batch of a step. */
final class StepTimers {
    /** The running totals of one step. */
    static final class Meter {
        long rowsIn;
        long rowsOut;
        boolean stopped;
        boolean failed;
        private long nanos;
        private long spilledBytes;
        private final Span span;

        Meter(Span span) {
            this.span = span;
        }

        StepCounts counts() {
            return new StepCounts(rowsIn, rowsOut, nanos, spilledBytes, stopped, failed);
        }
    }

    final Meter source;
    final Thread thread = Thread.currentThread();
    private final AtomicLong spilled;
    private Meter current;
    private long since = System.nanoTime();
    private long spilledBefore;

    /** @param spilled the bytes that the task's thread has spilled */
    StepTimers(Span sourceSpan, AtomicLong spilled) {
        this.source = new Meter(sourceSpan);
        this.current = source;
        this.spilled = spilled;
        this.spilledBefore = spilled.get();
    }

    /** The statement of the current step. Another thread may see an earlier one. */
    Span span() {
        return current.span;
    }

    /** When the current step was last entered. */
    long since() {
        return since;
    }

    /** Charges time and spill to another meter from now on, and returns the previous one. */
    Meter switchTo(Meter next) {
        Meter before = current;
        long now = System.nanoTime();
        long bytes = spilled.get();
        before.nanos += now - since;
        before.spilledBytes += bytes - spilledBefore;
        since = now;
        spilledBefore = bytes;
        current = next;
        return before;
    }
}
