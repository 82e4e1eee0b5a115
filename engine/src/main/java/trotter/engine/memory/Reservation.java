package trotter.engine.memory;

/** One operator's share of the budget. */
public final class Reservation {
    private final MemoryBudget budget;
    private long bytes;

    public Reservation(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Grows the reservation to this many bytes. If that is refused, the operator must spill or pass on its rows. */
    public boolean growTo(long wanted) {
        return growTo(wanted, budget.limit());
    }

    /** Like {@link #growTo(long)}, but with another limit on the total of all reservations. */
    public boolean growTo(long wanted, long ceiling) {
        if (wanted > bytes) {
            if (!budget.tryReserve(wanted - bytes, ceiling)) {
                return false;
            }
            bytes = wanted;
        }
        return true;
    }

    /** Reserves bytes even past the limit, for memory that is already in use and cannot be freed. */
    public void forceReserve(long held) {
        if (budget.tryReserve(held, Long.MAX_VALUE)) {
            bytes += held;
        }
    }

    public void release() {
        budget.release(bytes);
        bytes = 0;
    }
}
