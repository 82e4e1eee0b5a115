package trotter.engine.key;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;

/** Sorted keys that cut all keys into ranges. Equal keys fall into one range. */
public final class Boundaries {
    private final Batch keys;
    private final List<Direction> directions;

    /** The first sort word of each boundary; absent unless the first key is plain numbers or text. */
    private final long @Nullable [] prefixes;

    private Boundaries(Batch keys, List<Direction> directions) {
        this.keys = keys;
        this.directions = directions;
        this.prefixes = prefixes(keys.column(0));
    }

    /** Cuts a sample into at most this many ranges of equal size. */
    public static Boundaries of(Batch sample, List<Direction> directions, int ranges) {
        int[] order = Sorter.order(sample, directions);
        int[] picked = new int[Math.min(ranges - 1, order.length)];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = order[(int) ((i + 1L) * order.length / (picked.length + 1))];
        }
        return new Boundaries(sample.gather(picked, picked.length), directions);
    }

    /** For each row, how many boundaries come before it. */
    public void locate(Batch rows, int[] target) {
        KeyComparator comparator = new KeyComparator(keys, rows, directions);
        long[] words = sameKind(keys.column(0), rows.column(0)) ? prefixes(rows.column(0)) : null;
        for (int row = 0; row < rows.size(); row++) {
            int low = 0;
            int high = keys.size();
            if (prefixes != null && words != null && high > 0) {
                low = countBelow(prefixes, words[row]);
                high = low < high && prefixes[low] == words[row] ? countBelow(prefixes, words[row] + 1) : low;
            }
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (comparator.compare(middle, row) < 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            target[row] = low;
        }
    }

    /** A binary search with no branch on the outcome, which would be a coin toss. Words have 63 bits. */
    private static int countBelow(long[] sorted, long word) {
        int low = 0;
        for (int length = sorted.length; length > 1; ) {
            int half = length >>> 1;
            low += half & (int) ((sorted[low + half - 1] - word) >> 63);
            length -= half;
        }
        return low + (int) ((sorted[low] - word) >>> 63);
    }

    private static boolean sameKind(Vector left, Vector right) {
        return left instanceof NumberVector numbers
                ? right instanceof NumberVector others && numbers.kind() == others.kind()
                : left instanceof BytesVector text && right instanceof BytesVector other && text.kind() == other.kind();
    }

    /** Words that never contradict the order of the keys, though different keys may share one. */
    private long @Nullable [] prefixes(Vector column) {
        long flip = directions.get(0) == Direction.DESCENDING ? -1 : 0;
        long[] words = new long[column.size()];
        if (column instanceof NumberVector numbers) {
            for (int i = 0; i < words.length; i++) {
                words[i] = ((numbers.isNull(i) ? 0 : SortWords.ofNumber(numbers, i)) ^ flip) >>> 1;
            }
        } else if (column instanceof BytesVector text) {
            for (int i = 0; i < words.length; i++) {
                words[i] = (SortWords.ofText(text, i, 0) ^ flip) >>> 1;
            }
        } else {
            return null;
        }
        return words;
    }
}
