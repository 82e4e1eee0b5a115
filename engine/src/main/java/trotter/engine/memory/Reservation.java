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
        if (wanted > bytes) {
            if (!budget.tryReserve(wanted - bytes, budget.limit())) {
                return false;
            }
            bytes = wanted;
        }
        return true;
    }

    public void release() {
        budget.release(bytes);
        bytes = 0;
    }
}
