package trotter.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/** Small loops over row numbers and null flags. */
public final class Rows {
    /**
     * Rows that lie far apart in memory are visited this many at a time: a tight first pass lets their cache misses
     * overlap, and their pages are still in the address cache for the passes after it.
     */
    public static final int STRIP = 256;

    private Rows() {}

    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** Fills {@code rows} with the rows in which a condition is true, and returns how many there are. */
    public static int whereTrue(Vector condition, int[] rows) {
        int count = 0;
        if (condition instanceof NumberVector truths && truths.kind() == Kind.BOOLEAN) {
            long[] values = truths.values();
            // No branch on the value: a filter's outcome is hard to predict.
            for (int i = 0; i < truths.size(); i++) {
                rows[count] = i;
                count += truths.isNull(i) ? 0 : (int) values[i];
            }
        } else {
            for (int i = 0; i < condition.size(); i++) {
                if (condition.get(i) instanceof Boolean truth && truth) {
                    rows[count++] = i;
                }
            }
        }
        return count;
    }

    /** The listed values, where a negative row gives zero. It has no branch, so that the cache misses of many rows overlap. */
    public static int[] gather(int[] values, int[] rows, int count) {
        int[] gathered = new int[count];
        for (int i = 0, end = values.length == 0 ? 0 : count; i < end; i++) {
            int present = ~rows[i] >> 31;
            gathered[i] = values[rows[i] & present] & present;
        }
        return gathered;
    }

    static long[] gather(long[] values, int[] rows, int count) {
        long[] gathered = new long[count];
        for (int i = 0, end = values.length == 0 ? 0 : count; i < end; i++) {
            int present = ~rows[i] >> 31;
            gathered[i] = values[rows[i] & present] & present;
        }
        return gathered;
    }

    /** Like {@link #gather}, but a negative row gives -1. */
    public static int[] compose(int[] values, int[] rows, int count) {
        if (values.length == 0) {
            return Arrays.copyOf(rows, count);
        }
        int[] picked = new int[count];
        for (int i = 0; i < count; i++) {
            int absent = rows[i] >> 31;
            picked[i] = values[rows[i] & ~absent] | absent;
        }
        return picked;
    }

    /** The listed values, where no row is negative. */
    public static int[] select(int[] values, int[] rows, int count) {
        int[] selected = new int[count];
        for (int i = 0; i < count; i++) {
            selected[i] = values[rows[i]];
        }
        return selected;
    }

    public static long[] select(long[] values, int[] rows, int count) {
        long[] selected = new long[count];
        for (int i = 0; i < count; i++) {
            selected[i] = values[rows[i]];
        }
        return selected;
    }

    /** The listed flags, where a negative row is null; absent if none is set. */
    public static boolean @Nullable [] gatherNulls(boolean @Nullable [] nulls, int[] rows, int count) {
        if (nulls == null) {
            int signs = 0;
            for (int i = 0; i < count; i++) {
                signs |= rows[i];
            }
            if (signs >= 0) {
                return null;
            }
        }
        boolean[] gathered = new boolean[count];
        boolean any = false;
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                gathered[i] = rows[i] < 0;
            }
            return gathered;
        }
        for (int i = 0; i < count; i++) {
            gathered[i] = rows[i] < 0 || nulls[rows[i]];
            any |= gathered[i];
        }
        return any ? gathered : null;
    }

    /** The flags from one row up to another; absent if none is set. */
    static boolean @Nullable [] sliceNulls(boolean @Nullable [] nulls, int from, int to) {
        for (int row = from; nulls != null && row < to; row++) {
            if (nulls[row]) {
                return Arrays.copyOfRange(nulls, from, to);
            }
        }
        return null;
    }

    /** Takes the null rows out of a list, and returns how many are left. */
    public static int withoutNulls(boolean @Nullable [] nulls, int[] rows, int count) {
        if (nulls == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += nulls[rows[i]] ? 0 : 1;
        }
        return kept;
    }

    /** The greatest of some values, none of which is negative. */
    public static int max(int[] values, int count) {
        int max = 0;
        for (int i = 0; i < count; i++) {
            max = Math.max(max, values[i]);
        }
        return max;
    }

    /** Replaces each value by its sum with those before it, and returns the last. */
    public static int accumulate(int[] values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
            values[i] = sum;
        }
        return sum;
    }

    /** Lays ranges one after another from {@code first}, lists their starts from {@code starts[at]}, and returns the end. */
    public static int starts(int[] lengths, int count, int first, int[] starts, int at) {
        int next = first;
        for (int i = 0; i < count; i++) {
            starts[at + i] = next;
            next += lengths[i];
        }
        return next;
    }

    /** Whether each range starts where the one before it ends. */
    public static boolean areConsecutive(int[] starts, int[] lengths, int count) {
        int gaps = 0;
        for (int i = 1; i < count; i++) {
            gaps |= starts[i] - starts[i - 1] - lengths[i - 1];
        }
        return gaps == 0;
    }

    /** The sum of the values of {@code rows[from]} up to {@code rows[to]}. */
    public static long sum(int[] values, int[] rows, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[rows[i]];
        }
        return sum;
    }

    /** The sum of some values, none of which is negative. */
    public static long sum(int[] values, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Integer.toUnsignedLong(values[i]);
        }
        return sum;
    }
}
