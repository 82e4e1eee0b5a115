package trotter.engine.key;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.language.type.Kind;

/** Sorted keys that cut all keys into ranges. Equal keys fall into one range. */
public final class Boundaries {
    private final Batch keys;
    private final List<Direction> directions;

    /** The prefixes of the boundaries' first key column, which settle most comparisons. */
    private final @Nullable Prefixes prefixes;

    private Boundaries(Batch keys, List<Direction> directions) {
        this.keys = keys;
        this.directions = directions;
        this.prefixes = Prefixes.of(keys.column(0), directions.get(0));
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

    /**
     * Cuts a sample whose last key part is an int that only breaks ties. It takes effect only for keys that fill a range on
     * their own, so all others stay together.
     */
    public static Boundaries breakingTies(Batch sample, List<Direction> directions, int ranges) {
        List<Direction> all = new ArrayList<>(directions);
        all.add(Direction.ASCENDING);
        Batch cuts = of(sample, all, ranges).keys;
        KeyComparator comparator = new KeyComparator(cuts, cuts, directions);
        long[] ties = new long[cuts.size()];
        for (int i = 0; i < ties.length; i++) {
            boolean repeated = (i > 0 && comparator.compare(i - 1, i) == 0)
                    || (i + 1 < ties.length && comparator.compare(i, i + 1) == 0);
            ties[i] =
                    repeated && cuts.column(directions.size()).get(i) instanceof Integer tie ? tie : Integer.MAX_VALUE;
        }
        return new Boundaries(
                cuts.columns(0, directions.size())
                        .beside(Batch.of(ties.length, new NumberVector(Kind.INT, ties.length, ties, null))),
                all);
    }

    /** For each row, how many boundaries come before it. */
    public void locate(Batch rows, int[] target) {
        KeyComparator comparator = new KeyComparator(keys, rows, directions);
        Prefixes first = Prefixes.of(rows.column(0), directions.get(0));
        long[] cuts = prefixes == null ? null : prefixes.words();
        long[] words = prefixes != null && first != null && first.kind() == prefixes.kind() ? first.words() : null;
        for (int row = 0; row < rows.size(); row++) {
            int low = 0;
            int high = keys.size();
            if (cuts != null && words != null && high > 0) {
                low = countBelow(cuts, words[row]);
                high = low < high && cuts[low] == words[row] ? countBelow(cuts, words[row] + 1) : low;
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

    /** A branch-free binary search, since the processor could not predict its branches. Words have 63 bits. */
    private static int countBelow(long[] sorted, long word) {
        int low = 0;
        for (int length = sorted.length; length > 1; ) {
            int half = length >>> 1;
            low += half & (int) ((sorted[low + half - 1] - word) >> 63);
            length -= half;
        }
        return low + (int) ((sorted[low] - word) >>> 63);
    }
}
