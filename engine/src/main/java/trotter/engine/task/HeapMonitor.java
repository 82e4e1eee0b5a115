package trotter.engine.task;

/**
 * Tells when the heap is so nearly full that the JVM does little but collect garbage, which can go on for hours. It
 * allocates nothing, so it cannot use the JVM's management beans. Instead one thread polls it, and the time by which that
 * thread oversleeps counts as collection.
 */
public final class HeapMonitor {
    private static final long USUAL_POLL_MILLIS = 50;

    /** Far shorter than a collection. */
    private static final long CLOSE_POLL_MILLIS = 2;

    private static final double FULL_SHARE = 0.8;
    private static final double MOST_RUNNING_SHARE = 0.15;

    /** One collection of a large heap can take many seconds. */
    private static final int LEAST_POLLS = 4;

    private final Runtime runtime = Runtime.getRuntime();
    private final long windowMillis;
    private long startNanos;

    /** The polls in a row that found the heap full. */
    private int polls;

    /** @param windowMillis how long the JVM must have been in that state */
    public HeapMonitor(long windowMillis) {
        this.windowMillis = windowMillis;
    }

    /** How long to sleep before the next call of {@link #isThrashing}. */
    public long pollMillis() {
        return polls > 0 ? CLOSE_POLL_MILLIS : USUAL_POLL_MILLIS;
    }

    public boolean isThrashing() {
        startNanos = polls == 0 ? System.nanoTime() : startNanos;
        long elapsed = (System.nanoTime() - startNanos) / 1_000_000;
        if (usedShare() < FULL_SHARE
                || ++polls * CLOSE_POLL_MILLIS > MOST_RUNNING_SHARE * Math.max(elapsed, windowMillis)) {
            polls = 0;
        }
        if (polls < LEAST_POLLS || elapsed < windowMillis) {
            return false;
        }
        // On a busy machine threads oversleep too, and the heap may be full of garbage.
        polls = 0;
        runtime.gc();
        return usedShare() >= FULL_SHARE;
    }

    /** How much of the heap is in use, garbage included. */
    public double usedShare() {
        return (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
    }
}
