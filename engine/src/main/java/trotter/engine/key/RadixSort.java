package trotter.engine.key;

/** A stable sort of row numbers by unsigned words, which looks only at the bits in which a range's words differ. */
final class RadixSort {
    private static final int INSERTION_ROWS = 24;
    private static final int MOST_BITS = 11;

    final long[] words;
    final int[] rows;
    private final long[] spareWords;
    private final int[] spareRows;

    RadixSort(int[] rows) {
        this.rows = rows;
        this.words = new long[rows.length];
        this.spareWords = new long[rows.length];
        this.spareRows = new int[rows.length];
    }

    void sort(int from, int to) {
        if (to - from <= INSERTION_ROWS) {
            insertionSort(from, to);
            return;
        }
        long differing = differingBits(from, to);
        if (differing == 0) {
            return;
        }
        int bits = Math.min(MOST_BITS, 31 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(differing) - bits);
        int[] ends = scatter(from, to, shift, (1 << bits) - 1);
        if (Long.numberOfTrailingZeros(differing) < shift) {
            int start = from;
            for (int end : ends) {
                if (end - start > 1) {
                    sort(start, end);
                }
                start = end;
            }
        }
    }

    private long differingBits(int from, int to) {
        long first = words[from];
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= words[i] ^ first;
        }
        return differing;
    }

    /** Arranges a range by one digit, and returns where each digit's rows end. */
    private int[] scatter(int from, int to, int shift, int mask) {
        int[] cursors = new int[mask + 1];
        for (int i = from; i < to; i++) {
            cursors[(int) (words[i] >>> shift) & mask]++;
        }
        for (int digit = 0, start = from; digit <= mask; digit++) {
            int count = cursors[digit];
            cursors[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            int at = cursors[(int) (words[i] >>> shift) & mask]++;
            spareWords[at] = words[i];
            spareRows[at] = rows[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        return cursors;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int at = i;
            for (; at > from && words[at - 1] + Long.MIN_VALUE > word + Long.MIN_VALUE; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
    }
}
