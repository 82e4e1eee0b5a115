package trotter.formats.typed;

import org.jspecify.annotations.Nullable;
import trotter.engine.memory.Reservation;
import trotter.engine.spill.Spiller;

/** The memory that a reader or writer needs in order to work at all, such as an ORC stripe. It cannot be spilled. */
public final class WorkingMemory {
    private final Spiller spiller;
    private final Reservation reservation;
    private @Nullable Runnable leaveGate;

    public WorkingMemory(Spiller spiller) {
        this.spiller = spiller;
        this.reservation = new Reservation(spiller.memory());
    }

    /** Reserves the bytes if that leaves half of the budget free. */
    public boolean tryReserve(long bytes) {
        return reservation.growTo(bytes, spiller.memory().limit() / 2);
    }

    /** Whether every task may have this many bytes at once. */
    public boolean isAssured(long bytes) {
        return bytes <= spiller.assuredBufferBytes();
    }

    /** Releases what it had, and waits for other tasks if the bytes are not assured. */
    public void await(long bytes) {
        release();
        leaveGate = isAssured(bytes) ? null : spiller.gate().enter(bytes);
    }

    public void release() {
        reservation.release();
        if (leaveGate != null) {
            leaveGate.run();
            leaveGate = null;
        }
    }
}
