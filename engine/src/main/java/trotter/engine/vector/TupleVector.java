package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * Tuples, field by field.
 *
 * @param fields all null where the tuple is null, so that reading a field costs nothing
 * @param nulls absent if no tuple is null
 */
public record TupleVector(Batch fields, boolean @Nullable [] nulls) implements Vector {
    @Override
    public int size() {
        return fields.size();
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : fields.row(row);
    }

    @Override
    public TupleVector gather(int[] rows, int count) {
        return new TupleVector(fields.gather(rows, count), Rows.gatherNulls(nulls, rows, count));
    }

    @Override
    public TupleVector select(int[] rows, int count) {
        return new TupleVector(fields.select(rows, count), nulls == null ? null : Rows.gatherNulls(nulls, rows, count));
    }

    @Override
    public long bytes() {
        return fields.bytes();
    }
}
