package trotter.engine.builtin.aggregate;

import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * MIN and MAX of ints, longs, floats and doubles. Each value is mapped to an unsigned key of which the greatest wins,
 * so that one loop serves all of them and a fresh array of zeros is the right start.
 */
final class NumberExtremes extends Extremes {
    private final Kind kind;
    private final boolean floating;
    /** Turns a signed value into its key, and back. */
    private final long flip;

    private long[] keys = {};
    /** Tells a group whose key is still zero from one that has no value. Only a key of zero sets it. */
    private boolean[] sawZero = {};

    NumberExtremes(CallSite site, Kind kind, boolean greatest) {
        super(site, greatest);
        this.kind = kind;
        floating = kind.isFloating();
        flip = greatest ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    @Override
    public void merge(Vector vector, int[] groups, int groupCount) {
        grow(groupCount);
        NumberVector numbers = site.numbers(vector, kind);
        long[] values = numbers.values();
        boolean[] nulls = numbers.nulls();
        long[] best = keys;
        for (int row = 0; row < numbers.size(); row++) {
            if (nulls == null || !nulls[row]) {
                long key = keyOf(values[row]);
                int group = groups[row];
                best[group] = Math.max(best[group] + Long.MIN_VALUE, key + Long.MIN_VALUE) - Long.MIN_VALUE;
                if (key == 0) {
                    sawZero[group] = true;
                }
            }
        }
    }

    @Override
    public void combine(int from, int into) {
        keys[into] = Math.max(keys[into] + Long.MIN_VALUE, keys[from] + Long.MIN_VALUE) - Long.MIN_VALUE;
        sawZero[into] |= sawZero[from];
    }

    @Override
    public NumberVector results(int groupCount) {
        grow(groupCount);
        long[] values = new long[groupCount];
        boolean[] nulls = new boolean[groupCount];
        boolean anyNull = false;
        for (int group = 0; group < groupCount; group++) {
            nulls[group] = keys[group] == 0 && !sawZero[group];
            anyNull |= nulls[group];
            values[group] = valueOf(keys[group]);
        }
        return new NumberVector(kind, groupCount, values, anyNull ? nulls : null);
    }

    @Override
    public boolean hasSmallStates() {
        return true;
    }

    @Override
    public long bytes() {
        return (Long.BYTES + 1L) * keys.length;
    }

    /** NaN gets the greatest key of all. */
    private long keyOf(long value) {
        if (!floating) {
            return value ^ flip;
        }
        return Double.isNaN(Double.longBitsToDouble(value)) ? -1 : NumberVector.ordered(value) ^ flip;
    }

    private long valueOf(long key) {
        if (!floating) {
            return key ^ flip;
        }
        return key == -1 ? Double.doubleToRawLongBits(Double.NaN) : NumberVector.ordered(key ^ flip);
    }

    private void grow(int groupCount) {
        keys = StateArrays.atLeast(keys, groupCount);
        sawZero = StateArrays.atLeast(sawZero, groupCount);
    }
}
