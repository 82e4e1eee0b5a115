package trotter.engine.key;

import trotter.engine.vector.Rows;

/**
 * Row numbers, grouped by bucket with a stable counting sort.
 *
 * @param offsets where each bucket's rows start in {@code rows}, and one more entry for the end
 */
public record Buckets(int[] offsets, int[] rows) {
    public static Buckets of(int[] numbers, int count, int buckets) {
        return of(numbers, count, buckets, new int[count]);
    }

    /** @param rows an array to reuse, of at least {@code count} */
    public static Buckets of(int[] numbers, int count, int buckets, int[] rows) {
        int[] offsets = new int[buckets + 2];
        count(numbers, count, offsets);
        Rows.accumulate(offsets, offsets.length);
        fill(numbers, count, offsets, rows);
        return new Buckets(offsets, rows);
    }

    private static void count(int[] numbers, int count, int[] offsets) {
        for (int i = 0; i < count; i++) {
            offsets[numbers[i] + 2]++;
        }
    }

    /** Filling a bucket moves its entry from its start to its end, which is the start of the next. */
    private static void fill(int[] numbers, int count, int[] offsets, int[] rows) {
        for (int i = 0; i < count; i++) {
            rows[offsets[numbers[i] + 1]++] = i;
        }
    }

    /** The size of each bucket from one up to another. */
    public int[] sizes(int from, int to) {
        int[] sizes = new int[to - from];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = offsets[from + i + 1] - offsets[from + i];
        }
        return sizes;
    }
}
