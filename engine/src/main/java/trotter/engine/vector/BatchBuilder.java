package trotter.engine.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Tuple;

/** Copies rows of any widths into one batch, which keeps none of their arrays alive. */
public final class BatchBuilder {
    private final int expectedRows;
    private final List<VectorBuilder> columns = new ArrayList<>();
    private int size;

    /** The width of every row so far, until {@code widths} is needed; negative while no row has one. */
    private int width = -1;

    private int @Nullable [] widths;

    public BatchBuilder() {
        this(0);
    }

    public BatchBuilder(int expectedRows) {
        this.expectedRows = expectedRows;
    }

    public static Batch of(List<Tuple> rows) {
        BatchBuilder builder = new BatchBuilder(rows.size());
        rows.forEach(builder::add);
        return builder.build();
    }

    /** The rows of all the batches, in order. A column keeps its dictionary if it has the same one in all of them. */
    public static Batch concatenate(List<Batch> batches) {
        if (batches.size() == 1) {
            return batches.get(0);
        }
        long total = 0;
        for (Batch batch : batches) {
            total += batch.size();
        }
        int size = Math.toIntExact(total);
        if (!areEven(batches)) {
            BatchBuilder builder = new BatchBuilder(size);
            batches.forEach(builder::append);
            return builder.build();
        }
        Vector[] columns = new Vector[batches.get(0).columnCount()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = concatenate(batches, i, size);
        }
        return Batch.of(size, columns);
    }

    /** Whether there are batches, and all their rows have one width. */
    public static boolean areEven(List<Batch> batches) {
        boolean even = !batches.isEmpty();
        for (Batch batch : batches) {
            even &= batch.widths() == null
                    && batch.columnCount() == batches.get(0).columnCount();
        }
        return even;
    }

    /** One column of batches that have so many rows together. */
    public static Vector concatenate(List<Batch> batches, int column, int size) {
        if (batches.get(0).encoded(column).loaded() instanceof DictionaryVector first) {
            int[] ids = new int[size];
            int done = 0;
            for (Batch batch : batches) {
                if (batch.encoded(column).loaded() instanceof DictionaryVector coded
                        && coded.dictionary() == first.dictionary()) {
                    System.arraycopy(coded.ids(), 0, ids, done, batch.size());
                    done += batch.size();
                }
            }
            if (done == size) {
                return new DictionaryVector(size, first.dictionary(), ids);
            }
        }
        VectorBuilder values = new VectorBuilder(size);
        for (Batch batch : batches) {
            values.append(batch.column(column));
        }
        return values.build();
    }

    public int size() {
        return size;
    }

    public void add(Tuple row) {
        widen(row.size());
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).add(row.get(i));
        }
        addWidths(row.isNull() ? Batch.NULL_ROW : row.size(), 1);
    }

    public void append(Batch batch) {
        if (batch.widths() != null || batch.size() == 0) {
            append(batch, Rows.range(0, batch.size()), 0, batch.size());
            return;
        }
        widen(batch.columnCount());
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i));
        }
        addWidths(batch.columnCount(), batch.size());
    }

    /** Adds the rows from {@code rows[from]} up to {@code rows[to]}, none of which is negative. */
    public void append(Batch batch, int[] rows, int from, int to) {
        if (from == to) {
            return;
        }
        widen(batch.columnCount());
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), rows, from, to);
        }
        if (batch.widths() == null) {
            addWidths(batch.columnCount(), to - from);
        } else {
            for (int i = from; i < to; i++) {
                addWidths(batch.widths()[rows[i]], 1);
            }
        }
    }

    /** Adds the fields of a null tuple, whose width does not matter. */
    void addNulls() {
        for (VectorBuilder column : columns) {
            column.addNulls(1);
        }
        addWidths(width, 1);
    }

    /** About how much heap it holds. */
    public long bytes() {
        long bytes = widths == null ? 0 : (long) Integer.BYTES * widths.length;
        for (VectorBuilder column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    public Batch build() {
        Vector[] built = new Vector[columns.size()];
        for (int i = 0; i < built.length; i++) {
            built[i] = columns.get(i).build();
        }
        Batch batch = new Batch(size, built, widths);
        return widths == null ? batch.withWidth(Math.max(0, width)) : batch;
    }

    /** Forgets its rows. It reuses its arrays, so nothing that it built may be read afterwards. */
    public void clear() {
        columns.forEach(VectorBuilder::clear);
        size = 0;
        width = -1;
        widths = null;
    }

    private void widen(int count) {
        while (columns.size() < count) {
            VectorBuilder column = new VectorBuilder(expectedRows);
            column.addNulls(size);
            columns.add(column);
        }
    }

    private void addWidths(int rowWidth, int count) {
        if (width < 0 && rowWidth != Batch.NULL_ROW) {
            width = rowWidth;
        } else if (widths == null && rowWidth != width) {
            widths = new int[size];
            Arrays.fill(widths, width);
        }
        if (widths != null) {
            if (count > widths.length - size) {
                widths = Arrays.copyOf(widths, ColumnBuilder.grown(widths.length, (long) size + count));
            }
            Arrays.fill(widths, size, size + count, rowWidth);
        }
        size += count;
    }
}
