package trotter.engine.spill;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.Reservation;
import trotter.language.source.ScriptException;

/**
 * What the writers of one task hold in their buffers. They share one reservation. When the budget refuses it, the
 * largest buffers are flushed, so a writer that gets no more rows cannot keep memory from one that does.
 */
public final class WriterMemory {
    /** An open writer also has a file, and buffers that no flush frees. */
    private static final int MOST_OPEN = 32;

    private final Spiller spiller;
    private final Reservation reservation;
    private final Set<Share> holders = new LinkedHashSet<>();
    private long total;
    private int open;

    public WriterMemory(Spiller spiller) {
        this.spiller = spiller;
        this.reservation = new Reservation(spiller.memory());
    }

    /**
     * Starts to count one buffer.
     *
     * @param flush frees all that the buffer holds. It may run during another writer's call of {@link Share#hold}
     */
    public Share share(Runnable flush) {
        return new Share(flush);
    }

    /** Whether one more writer may stay open until the task ends. If not, its rows must wait until then. */
    public boolean admitsWriter() {
        return ++open <= MOST_OPEN;
    }

    /** How many bytes the task's writers may hold together even if the budget is used up. */
    public long assuredBytes() {
        return spiller.assuredBufferBytes();
    }

    /** Writers leave half of the budget to the operators. */
    private boolean reserve() {
        reservation.release();
        if (total > assuredBytes()) {
            return reservation.growTo(total, spiller.memory().limit() / 2);
        }
        reservation.forceReserve(total);
        return true;
    }

    private Share largest() {
        Share largest = holders.iterator().next();
        for (Share share : holders) {
            largest = share.bytes > largest.bytes ? share : largest;
        }
        return largest;
    }

    /** One buffer's part. Its writer calls {@code hold(0)} before it finishes, and closes it however it ends. */
    public final class Share implements AutoCloseable {
        private final Runnable flush;
        private long bytes;
        private @Nullable ScriptException failure;

        private Share(Runnable flush) {
            this.flush = flush;
        }

        /**
         * Says how many bytes a flush would now free, which may flush this buffer or others. It throws what any flush of
         * this buffer has thrown, so that a failure never ends another STORE.
         */
        public void hold(long held) {
            if (failure == null) {
                count(held);
                while (!reserve()) {
                    largest().flush();
                }
            }
            if (failure != null) {
                throw failure;
            }
        }

        @Override
        public void close() {
            count(0);
            reserve();
        }

        private void flush() {
            count(0);
            try {
                flush.run();
            } catch (ScriptException failed) {
                failure = failed;
            }
        }

        private void count(long held) {
            total += held - bytes;
            bytes = held;
            if (held > 0) {
                holders.add(this);
            } else {
                holders.remove(this);
            }
        }
    }
}
