package trotter.engine.window;

/**
 * One batch of some {@link Partitions}, and where the partition and the peers of each of its rows start and end. An end is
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
        long[] peerEnds) {}
