package trotter.engine.builtin.aggregate;

import trotter.engine.function.Accumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/** COUNT and COUNT_STAR. */
final class RowCounts implements Accumulator {
    private final boolean skipsNulls;
    private long[] counts = {};

    RowCounts(boolean skipsNulls) {
        this.skipsNulls = skipsNulls;
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        counts = StateArrays.atLeast(counts, groupCount);
        long[] all = counts;
        int size = rows.size();
        if (!skipsNulls || hasNoNulls(rows.column(0))) {
            for (int row = 0; row < size; row++) {
                all[groups[row]]++;
            }
        } else {
            Vector first = rows.column(0);
            for (int row = 0; row < size; row++) {
                all[groups[row]] += first.isNull(row) ? 0 : 1;
            }
        }
    }

    @Override
    public void merge(Vector states, int[] groups, int groupCount) {
        counts = StateArrays.atLeast(counts, groupCount);
        if (VectorBuilder.unboxed(states) instanceof NumberVector partial) {
            long[] values = partial.values();
            for (int row = 0; row < partial.size(); row++) {
                counts[groups[row]] += values[row];
            }
        }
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
    public long bytes() {
        return (long) Long.BYTES * counts.length;
    }

    private static boolean hasNoNulls(Vector vector) {
        return (vector instanceof NumberVector numbers && numbers.nulls() == null)
                || (vector instanceof BytesVector text && text.nulls() == null);
    }
}
