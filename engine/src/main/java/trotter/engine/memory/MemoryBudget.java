package trotter.engine.memory;

import java.util.concurrent.atomic.AtomicLong;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** The bytes that all the tasks of a JVM may hold in rows. What does not fit is passed on or spilled. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong reserved = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /**
     * The budget that is set, or else 40% of the heap. The rest is for the young generation, batches in flight and
     * users' functions.
     */
    public static long limit(Settings settings, long heap) {
        long set = settings.number(Setting.MEMORY_BYTES);
        return set > 0 ? set : heap / 5 * 2;
    }

    public long limit() {
        return limit;
    }

    /** Reserves bytes unless that would take the total past a ceiling. */
    public boolean tryReserve(long bytes, long ceiling) {
        if (reserved.addAndGet(bytes) <= ceiling) {
            return true;
        }
        release(bytes);
        return false;
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }
}
