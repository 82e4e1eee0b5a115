package trotter.engine.task;

/**
 * Tells when the heap is so nearly full that the JVM does little but collect garbage, which can go on for hours. It
 * must do so without allocating, which rules out the JVM's management beans. Instead one thread polls it, and the time by which that
 * thread oversleeps counts as collection.
 */
public final class HeapMonitor {
    private static final long USUAL_POLL_MILLIS = 50;

    /** Far shorter than a collection. */
    private static final long CLOSE_POLL_MILLIS = 2;

    private static final double FULL_SHARE = 0.85;

    /** A heap that has this much left for each core is not full, however large it is. */
    private static final long ROOM_PER_CORE = 64 << 20;

    private static final double MOST_RUNNING_SHARE = 0.15;

    /** One collection of a large heap can take many seconds. */
    private static final int LEAST_POLLS = 4;

    private static final int PROBE_BYTES = 1 << 16;

    private final Runtime runtime = Runtime.getRuntime();
    private final double fullShare = Math.max(
            FULL_SHARE, 1 - (double) ROOM_PER_CORE * runtime.availableProcessors() / (double) runtime.maxMemory());
    private final long windowMillis;
    private final int wantedPolls;
    private long startNanos;

    /** The calls of {@link #probe} in a row that found the heap full. */
    private int unprobed;

    /** Stored so that the compiler does not drop its allocation. */
    @SuppressWarnings("UnusedVariable")
    private byte[] probe = {};

    /** The polls in a row that found the heap full. */
    private int polls;

    /**
     * @param windowMillis how long the JVM must have been in that state
     * @param wantedPolls with fewer polls than this, it waits up to four times as long
     */
    public HeapMonitor(long windowMillis, int wantedPolls) {
        this.wantedPolls = wantedPolls;
        this.windowMillis = windowMillis;
    }

    /** How long to sleep before the next call of {@link #isThrashing}. */
    public long pollMillis() {
        return polls > 0 ? CLOSE_POLL_MILLIS : USUAL_POLL_MILLIS;
    }

    public boolean isThrashing() {
        startNanos = polls == 0 ? System.nanoTime() : startNanos;
        long elapsed = (System.nanoTime() - startNanos) / 1_000_000;
        if (!isFull() || ++polls * CLOSE_POLL_MILLIS > MOST_RUNNING_SHARE * Math.max(elapsed, windowMillis)) {
            polls = 0;
        }
        if (polls < LEAST_POLLS || elapsed < (polls < wantedPolls ? 4 : 1) * windowMillis) {
            return false;
        }
        // On a busy machine threads oversleep too, and the heap may be full of garbage.
        polls = 0;
        runtime.gc();
        return isFull();
    }

    /**
     * Throws {@link OutOfMemoryError} if the heap has long been full to the last. No collection shows that while the tasks are
     * idle. Unlike the other methods it allocates, and so may block.
     */
    public void probe() {
        unprobed = isFull() ? unprobed + 1 : 0;
        if (unprobed * CLOSE_POLL_MILLIS > windowMillis) {
            unprobed = 0;
            probe = new byte[PROBE_BYTES];
        }
    }

    /** Whether a heap that is thrashing can still give a little memory at once. */
    public boolean hasSomeRoom() {
        return usedShare() < fullShare + (1 - fullShare) / 3;
    }

    private boolean isFull() {
        return usedShare() >= fullShare;
    }

    /** Garbage counts too. */
    private double usedShare() {
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
    }
}
