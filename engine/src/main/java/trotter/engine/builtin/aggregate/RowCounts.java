package trotter.engine.builtin.aggregate;

import trotter.engine.function.RunningAccumulator;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/** COUNT and COUNT_STAR. */
final class RowCounts implements RunningAccumulator {
    private final boolean skipsNulls;
    private long[] counts = {};

    RowCounts(boolean skipsNulls) {
        this.skipsNulls = skipsNulls;
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        counts = StateArrays.atLeast(counts, groupCount);
        boolean[] nulls = skipsNulls ? Nulls.of(rows.encoded(0)) : null;
        if (nulls == null) {
            count(groups, rows.size(), counts);
        } else {
            count(groups, nulls, rows.size(), counts);
        }
    }

    @Override
    public void addBags(BagVector bags) {
        if (skipsNulls && (!bags.isCompact() || Nulls.of(bags.rows().encoded(0)) != null)) {
            RunningAccumulator.super.addBags(bags);
            return;
        }
        counts = StateArrays.atLeast(counts, bags.size());
        for (int bag = 0; bag < bags.size(); bag++) {
            counts[bag] += bags.lengths()[bag];
        }
    }

    @Override
    public void merge(Vector states, int[] groups, int groupCount) {
        counts = StateArrays.atLeast(counts, groupCount);
        if (VectorBuilder.unboxed(states) instanceof NumberVector partial) {
            add(groups, partial.values(), partial.size(), counts);
        }
    }

    @Override
    public void combine(int from, int into) {
        counts[into] += counts[from];
    }

    @Override
    public Vector states(int groupCount) {
        return results(groupCount);
    }

    @Override
    public Vector results(int groupCount) {
        return new NumberVector(Kind.LONG, groupCount, StateArrays.atLeast(counts, groupCount), null);
    }

    @Override
    public boolean hasSmallStates() {
        return true;
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * counts.length;
    }

    private static void count(int[] groups, int size, long[] counts) {
        for (int row = 0; row < size; row++) {
            counts[groups[row]]++;
        }
    }

    private static void count(int[] groups, boolean[] nulls, int size, long[] counts) {
        for (int row = 0; row < size; row++) {
            counts[groups[row]] += nulls[row] ? 0 : 1;
        }
    }

    private static void add(int[] groups, long[] values, int size, long[] counts) {
        for (int row = 0; row < size; row++) {
            counts[groups[row]] += values[row];
        }
    }
}
