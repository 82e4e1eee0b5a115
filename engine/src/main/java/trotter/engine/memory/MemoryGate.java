package trotter.engine.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Makes tasks take turns at work whose memory cannot spill, such as decoding a large page of a file. Together they get
 * half of the budget. A task that needs more than that runs alone.
 */
public final class MemoryGate {
    private final MemoryBudget budget;
    private final List<Thread> inside = new ArrayList<>();
    private long total;

    public MemoryGate(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Waits until the bytes can be reserved, and returns what releases them. A thread that is inside never waits. */
    public synchronized Runnable enter(long bytes) {
        Thread thread = Thread.currentThread();
        try {
            while (!inside.isEmpty() && total + bytes > budget.limit() / 2 && !inside.contains(thread)) {
                wait();
            }
        } catch (InterruptedException stopped) {
            thread.interrupt();
            throw new CancellationException();
        }
        Reservation reservation = new Reservation(budget);
        reservation.forceReserve(bytes);
        inside.add(thread);
        total += bytes;
        return () -> leave(thread, bytes, reservation);
    }

    private synchronized void leave(Thread thread, long bytes, Reservation reservation) {
        reservation.release();
        inside.remove(thread);
        total -= bytes;
        notifyAll();
    }
}
