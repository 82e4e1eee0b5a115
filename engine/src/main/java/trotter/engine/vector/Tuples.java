package trotter.engine.vector;

import org.jspecify.annotations.Nullable;
import trotter.language.value.Tuple;

/** Makes columns of tuples, and takes them apart. */
public final class Tuples {
    private Tuples() {}

    /**
     * Tuples whose fields are each a run of one vector's values.
     *
     * @param mostCells columns cost rows times the greatest width; past this, the tuples are boxed instead
     */
    public static Vector ofRuns(
            Vector values, int size, int[] starts, int[] lengths, boolean @Nullable [] nulls, long mostCells) {
        int widest = 0;
        boolean even = true;
        for (int row = 0; row < size; row++) {
            widest = Math.max(widest, lengths[row]);
            even &= lengths[row] == lengths[0];
        }
        if ((long) widest * size > mostCells) {
            return boxedRuns(values, size, starts, lengths, nulls);
        }
        Vector[] fields = new Vector[widest];
        int[] picked = new int[size];
        for (int field = 0; field < widest; field++) {
            for (int row = 0; row < size; row++) {
                picked[row] = field < lengths[row] ? starts[row] + field : -1;
            }
            fields[field] = values.gather(picked, size);
        }
        return new TupleVector(new Batch(size, fields, even ? null : lengths), nulls);
    }

    private static Vector boxedRuns(Vector values, int size, int[] starts, int[] lengths, boolean @Nullable [] nulls) {
        @Nullable Object[] tuples = new Object[size];
        for (int row = 0; row < size; row++) {
            @Nullable Object[] fields = new Object[lengths[row]];
            for (int field = 0; field < fields.length; field++) {
                fields[field] = values.get(starts[row] + field);
            }
            tuples[row] = nulls != null && nulls[row] ? null : new Tuple(fields);
        }
        return new ObjectVector(size, tuples);
    }

    /** Rows of bags as tuples, which are null where the row is a null tuple or its flag is set. */
    public static TupleVector ofBagRows(Batch rows, boolean @Nullable [] absent) {
        boolean[] nulls = rows.nullRows();
        if (nulls == null) {
            return new TupleVector(rows, absent);
        }
        int[] widths = new int[rows.size()];
        for (int row = 0; row < widths.length; row++) {
            widths[row] = nulls[row] ? rows.columnCount() : rows.width(row);
            nulls[row] |= absent != null && absent[row];
        }
        return new TupleVector(new Batch(rows.size(), rows.columns(), widths), nulls);
    }

    /** Each tuple's fields. A null, or a value that is no tuple, is one field. */
    public static Batch spread(Vector values) {
        if (values instanceof ObjectVector) {
            BatchBuilder rows = new BatchBuilder(values.size());
            for (int row = 0; row < values.size(); row++) {
                Object value = values.get(row);
                rows.add(value instanceof Tuple tuple ? tuple : Tuple.of(value));
            }
            return rows.build();
        }
        if (!(values instanceof TupleVector tuples)) {
            return Batch.of(values.size(), values);
        }
        Batch fields = tuples.fields();
        if (tuples.nulls() == null) {
            return fields;
        }
        int[] widths = new int[tuples.size()];
        for (int row = 0; row < widths.length; row++) {
            widths[row] = tuples.isNull(row) ? 1 : fields.width(row);
        }
        return new Batch(
                widths.length,
                fields.columns(0, Math.max(1, fields.columnCount())).columns(),
                widths);
    }
}
