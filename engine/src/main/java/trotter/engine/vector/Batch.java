package trotter.engine.vector;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Tuple;

/**
 * Rows, column by column. Like a vector, it never changes.
 *
 * @param widths each row's number of fields, past which its columns are null; absent if every row has all columns.
 *     Among the rows of bags, {@link #NULL_ROW} marks a null tuple
 */
public record Batch(int size, Vector[] columns, int @Nullable [] widths) {
    /** In place of a width: the row is a null tuple in a bag. It reads as a row without fields. */
    static final int NULL_ROW = -2;

    /**
     * A batch that is made from a pile of rows, or by repeating them, is cut down to about this many bytes. Each task
     * holds a few such batches outside the budget, so they are smaller in a tiny heap.
     */
    private static final long MOST_BYTES =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 48);

    public static Batch of(int size, Vector... columns) {
        return new Batch(size, columns, null);
    }

    /** Every column, flat. */
    @Override
    public Vector[] columns() {
        Vector[] flat = columns;
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].flat() != columns[i]) {
                flat = flat == columns ? columns.clone() : flat;
                flat[i] = columns[i].flat();
            }
        }
        return flat;
    }

    public int columnCount() {
        return columns.length;
    }

    /** A flat column, all null if no row has it. */
    public Vector column(int index) {
        return encoded(index).flat();
    }

    /** A column as it is held, which may be lazy or have a dictionary. */
    public Vector encoded(int index) {
        return index < columns.length ? columns[index] : new NullVector(size);
    }

    public int width(int row) {
        return widths == null ? columns.length : Math.max(0, widths[row]);
    }

    /** Whether a row of a bag is a null tuple. */
    public boolean isNull(int row) {
        return widths != null && widths[row] == NULL_ROW;
    }

    /** These rows of bags, with null tuples where the flags are set. The columns must be null there. */
    public Batch withNullRows(boolean @Nullable [] nulls) {
        if (nulls == null) {
            return this;
        }
        int[] marked = new int[size];
        Arrays.setAll(marked, row -> nulls[row] ? NULL_ROW : width(row));
        return new Batch(size, columns, marked);
    }

    /** Which rows of bags are null tuples; absent if none is. */
    public boolean @Nullable [] nullRows() {
        boolean[] nulls = null;
        for (int row = 0; widths != null && row < size; row++) {
            if (widths[row] == NULL_ROW) {
                nulls = nulls == null ? new boolean[size] : nulls;
                nulls[row] = true;
            }
        }
        return nulls;
    }

    /** A null tuple in a bag is {@link Tuple#NULL}. */
    public Tuple row(int row) {
        if (isNull(row)) {
            return Tuple.NULL;
        }
        @Nullable Object[] fields = new Object[width(row)];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = columns[i].get(row);
        }
        return new Tuple(fields);
    }

    /** The first {@code count} of the listed rows, where a negative number gives a row of nulls. */
    public Batch gather(int[] rows, int count) {
        Vector[] gathered = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            gathered[i] = columns[i].gather(rows, count);
        }
        return new Batch(count, gathered, widths == null ? null : Rows.gather(widths, rows, count));
    }

    /** The listed rows, which are not negative and never descend. It copies no value, and keeps the list. */
    public Batch select(int[] rows, int count) {
        return new Batch(
                count,
                LazyVector.select(columns, rows, count),
                widths == null ? null : Rows.select(widths, rows, count));
    }

    /** The listed rows, which are not negative. It copies their values at once, and keeps the columns' dictionaries. */
    public Batch pick(int[] rows, int count) {
        Vector[] picked = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Vector column = columns[i].loaded();
            picked[i] = column instanceof TupleVector tuples
                    ? new TupleVector(tuples.fields().pick(rows, count), Rows.gatherNulls(tuples.nulls(), rows, count))
                    : column.select(rows, count);
        }
        return new Batch(count, picked, widths == null ? null : Rows.select(widths, rows, count));
    }

    /** The rows for which a condition is true. */
    public Batch where(Vector condition) {
        int[] kept = new int[size];
        int count = Rows.whereTrue(condition, kept);
        return count == size ? this : select(kept, count);
    }

    public Batch slice(int from, int to) {
        if (from == 0 && to == size) {
            return this;
        }
        Vector[] sliced = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            sliced[i] = columns[i].slice(from, to);
        }
        return new Batch(to - from, sliced, widths == null ? null : Arrays.copyOfRange(widths, from, to));
    }

    /** Hands over the listed rows, a few at a time, and returns false as soon as {@code next} does. */
    public boolean inBatches(int[] rows, int batchRows, Predicate<Batch> next) {
        for (int from = 0, to; from < rows.length; from = to) {
            to = from + Math.min(rows.length - from, batchRows);
            if (!pick(Arrays.copyOfRange(rows, from, to), to - from).inPieces(next)) {
                return false;
            }
        }
        return true;
    }

    /** Hands over these rows, in several batches if they are heavy, and returns false as soon as {@code next} does. */
    public boolean inPieces(Predicate<Batch> next) {
        long pieces = size > 1 ? 1 + bytes() / MOST_BYTES : 1;
        return pieces == 1 ? next.test(this) : inBatches(Rows.range(0, size), (int) Math.max(1, size / pieces), next);
    }

    /** Whether this result of {@link #inPieces} is still too large to be copied. */
    public boolean isHuge() {
        return (size == 1 && bytes() > MOST_BYTES) || LargeBag.isWithin(this);
    }

    /** Exactly this many fields in each row, cut or padded with nulls. */
    public Batch withWidth(int width) {
        return widths == null && columns.length == width ? this : columns(0, width);
    }

    /** The columns from one position up to another. */
    public Batch columns(int from, int to) {
        Vector[] picked = new Vector[to - from];
        for (int i = from; i < to; i++) {
            picked[i - from] = encoded(i);
        }
        return of(size, picked);
    }

    /** What each row has from a position on, which may be nothing. */
    public Batch tail(int from) {
        Vector[] rest = Arrays.copyOfRange(columns, Math.min(from, columns.length), columns.length);
        if (widths == null) {
            return of(size, rest);
        }
        int[] shorter = new int[size];
        for (int i = 0; i < size; i++) {
            shorter[i] = Math.max(0, widths[i] - from);
        }
        return new Batch(size, rest, shorter);
    }

    /** Each row followed by the same row of another batch. */
    public Batch beside(Batch right) {
        if (widths != null) {
            return besideRagged(right);
        }
        Vector[] both = Arrays.copyOf(columns, columns.length + right.columns.length);
        System.arraycopy(right.columns, 0, both, columns.length, right.columns.length);
        if (right.widths == null) {
            return of(size, both);
        }
        int[] wider = new int[size];
        for (int i = 0; i < size; i++) {
            wider[i] = columns.length + right.width(i);
        }
        return new Batch(size, both, wider);
    }

    private Batch besideRagged(Batch right) {
        boolean even = size > 0;
        for (int i = 1; i < size; i++) {
            even &= width(i) == width(0);
        }
        if (even) {
            return withWidth(width(0)).beside(right);
        }
        int[] wider = new int[size];
        int widest = 0;
        for (int i = 0; i < size; i++) {
            wider[i] = width(i) + right.width(i);
            widest = Math.max(widest, wider[i]);
        }
        Vector[] shifted = new Vector[widest];
        for (int column = 0; column < widest; column++) {
            VectorBuilder values = new VectorBuilder();
            for (int i = 0; i < size; i++) {
                values.add(
                        column < width(i)
                                ? columns[column].get(i)
                                : right.column(column - width(i)).get(i));
            }
            shifted[column] = values.build();
        }
        return new Batch(size, shifted, wider);
    }

    /** About how many bytes the values take. */
    public long bytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }
}
