package trotter.engine.window;

import java.util.Arrays;

/**
 * One batch of some {@link Partitions}, or part of one, and where the partition and the peers of each of its rows start and end. An end is
 * the number of the row after the last. The arrays of peers are empty if no call reads them.
 *
 * @param first the number of its first row
 */
record Page(
        int index,
        long first,
        int size,
        long[] partitionStarts,
        long[] partitionEnds,
        long[] peerStarts,
        long[] peerEnds) {
    /** Some of its rows, counted from its first. */
    Page slice(int from, int to) {
        return to - from == size
                ? this
                : new Page(
                        index,
                        first + from,
                        to - from,
                        slice(partitionStarts, from, to),
                        slice(partitionEnds, from, to),
                        slice(peerStarts, from, to),
                        slice(peerEnds, from, to));
    }

    private static long[] slice(long[] values, int from, int to) {
        return values.length == 0 ? values : Arrays.copyOfRange(values, from, to);
    }
}
