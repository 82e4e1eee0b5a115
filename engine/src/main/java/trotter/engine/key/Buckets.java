package trotter.engine.key;

/**
 * Row numbers, grouped by bucket with a stable counting sort.
 *
 * @param offsets where each bucket's rows start in {@code rows}, and one more entry for the end
 */
public record Buckets(int[] offsets, int[] rows) {
    public static Buckets of(int[] numbers, int count, int buckets) {
        int[] offsets = new int[buckets + 2];
        for (int i = 0; i < count; i++) {
            offsets[numbers[i] + 2]++;
        }
        for (int i = 2; i < offsets.length; i++) {
            offsets[i] += offsets[i - 1];
        }
        // Filling a bucket moves its entry from its start to its end, which is the start of the next.
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[offsets[numbers[i] + 1]++] = i;
        }
        return new Buckets(offsets, rows);
    }

    public int size(int bucket) {
        return offsets[bucket + 1] - offsets[bucket];
    }

    public int[] sizes() {
        int[] sizes = new int[offsets.length - 2];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = size(i);
        }
        return sizes;
    }
}
