package trotter.engine.memory;

/** One operator's share of the budget. */
public final class Reservation {
    private final MemoryBudget budget;
    private long bytes;

    public Reservation(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Asks for this many bytes in all. If the answer is no, the operator must let go of its rows. */
    public boolean growTo(long wanted) {
        return growTo(wanted, budget.limit());
    }

    /** The same, with another ceiling on all reservations together than the budget's limit. */
    public boolean growTo(long wanted, long ceiling) {
        if (wanted > bytes) {
            if (!budget.tryReserve(wanted - bytes, ceiling)) {
                return false;
            }
            bytes = wanted;
        }
        return true;
    }

    /** Accounts for bytes that are already held and cannot be let go, so that others make room. */
    public void insist(long held) {
        if (budget.tryReserve(held, Long.MAX_VALUE)) {
            bytes += held;
        }
    }

    public void release() {
        budget.release(bytes);
        bytes = 0;
    }
}
