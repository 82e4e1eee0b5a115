package trotter.engine.key;

import trotter.engine.vector.Batch;

/** The keys that a sample shows to be too common for one partition. Threads share it. */
public final class HotKeys {
    /** A hot key is spread until it fills at most one part in this many of a partition, which also holds other keys. */
    private static final int FRACTION = 4;

    private final KeyTable table = new KeyTable();
    private final int[] ways;

    public HotKeys(Batch sample, int partitions) {
        KeyTable groups = new KeyTable();
        int[] numbers = groups.add(sample);
        int[] counts = new int[groups.size()];
        for (int row = 0; row < sample.size(); row++) {
            counts[numbers[row]]++;
        }
        int[] hot = new int[counts.length];
        int size = 0;
        ways = new int[counts.length];
        for (int key = 0; key < counts.length; key++) {
            long needed = Math.min(partitions, (long) FRACTION * partitions * counts[key] / sample.size());
            // A key that was seen once tells nothing, however small the sample is.
            if (needed > 1 && counts[key] > 1) {
                ways[size] = (int) needed;
                hot[size++] = key;
            }
        }
        table.add(groups.keys().gather(hot, size));
    }

    public int size() {
        return table.size();
    }

    /** Gives each row the number of its key, which is negative unless the key is hot. */
    public KeyTable.Finder finder() {
        return table.finder();
    }

    /** How many partitions share the rows of a key with this number. */
    public int ways(int number) {
        return number < 0 ? 1 : ways[number];
    }
}
