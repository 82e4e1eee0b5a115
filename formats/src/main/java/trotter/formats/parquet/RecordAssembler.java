package trotter.formats.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.FileWindow;
import trotter.formats.typed.WorkingMemory;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.BagType;
import trotter.language.type.MapType;

/**
 * Makes batches from the columns that are needed. A flat column is lazy. Tuples, bags and maps are built from their
 * leaves at once, a whole vector at a time.
 */
final class RecordAssembler {
    /** A filter leaves few rows of a batch, so batches of narrow rows are up to this many times the usual size. */
    private static final int MOST_GROWTH = 4;

    private static final long GROWN_BYTES = 1 << 20;

    private static final int LEAST_SECTION_ENTRIES = 1024;

    /** Values of a fixed length up to this one are like numbers: their count tells their size. */
    private static final int SHORT_BYTES = 32;

    private final SchemaReader layout;
    private final FileScan scan;
    private final FileWindow window;
    private final BufferPool buffers;
    private final List<ColumnCursor> cursors = new ArrayList<>();
    private final @Nullable FlatColumn[] flat;
    private final Map<ParquetType, NestedColumn> guides = new IdentityHashMap<>();
    private final List<NestedColumn> nested = new ArrayList<>();
    private List<ColumnChunk> chunks = List.of();
    private long groupRows;
    private final int usualRows;
    private final long batchBytes;
    private final WorkingMemory working;
    private long workingBytes;
    private int batchRows;

    /** The columns of this row group in which some rows may be far heavier than the average. */
    private final BitSet uneven = new BitSet();

    /** What the heaviest batch of this row group could take. */
    private long mostBytes;

    RecordAssembler(SchemaReader layout, FileScan scan, FileWindow window, BufferPool buffers) {
        this.layout = layout;
        this.scan = scan;
        this.window = window;
        this.buffers = buffers;
        flat = new FlatColumn[layout.fields().size()];
        usualRows = scan.task().batchRows();
        batchBytes = scan.batchBytes();
        working = new WorkingMemory(scan.task().spiller());
        int[] everyRow = Rows.range(0, MOST_GROWTH * usualRows);
        for (int i = 0; i < flat.length; i++) {
            RequiredColumns part = scan.requiredColumns().field(i);
            if (part != null && layout.fields().get(i) instanceof ParquetType.Leaf leaf) {
                flat[i] = new FlatColumn(cursor(leaf), scan, everyRow);
            } else if (part != null) {
                choose(layout.fields().get(i), part);
            }
        }
        // The levels of all the columns together take about as much as a few batches.
        for (ColumnCursor cursor : cursors) {
            cursor.limitSections((int) Math.max(LEAST_SECTION_ENTRIES, batchBytes / 2 / cursors.size()));
        }
    }

    /** Whether all the columns are flat, so that any rows can be read. Otherwise each row group is read in order. */
    boolean isFlat() {
        return nested.isEmpty();
    }

    /** @param first the row that will be read first */
    void start(List<ColumnChunk> columns, long rows, long first) throws IOException {
        chunks = columns;
        groupRows = rows;
        for (FlatColumn column : flat) {
            if (column != null && columns.get(column.column()).entries() != rows) {
                throw new IOException("a column does not have as many rows as its row group");
            }
        }
        for (NestedColumn column : nested) {
            column.start(columns.get(column.column()));
        }
        reservePages();
        uneven.clear();
        mostBytes = 0;
        long rowBytes = Long.BYTES;
        for (ColumnCursor cursor : cursors) {
            rowBytes += weigh(cursor, first);
        }
        long growth = Math.max(1, Math.min(MOST_GROWTH, GROWN_BYTES / usualRows / Math.max(1, rowBytes)));
        batchRows = (int) Math.max(1, Math.min(usualRows * growth, batchBytes / Math.max(1, rowBytes)));
    }

    /** Returns about how many bytes a column adds to an average row, and notes whether it is uneven. */
    private long weigh(ColumnCursor cursor, long first) throws IOException {
        ParquetType.Leaf leaf = cursor.leaf();
        ColumnChunk chunk = chunks.get(leaf.column());
        boolean lists = leaf.repeated() > 0;
        long most = lists ? ColumnCursor.ENTRY_BYTES * chunk.entries() : 0;
        long entryBytes = Long.BYTES;
        int width = leaf.primitive().width();
        if ((width < 0 || width > SHORT_BYTES) && chunk.entries() > 0) {
            // The footer does not show how long a dictionary's entries are.
            cursor.locate(chunk, first);
            entryBytes += Math.max(0, cursor.averageEntry() - Long.BYTES);
            most += chunk.uncompressedBytes()
                    + cursor.longestEntry() * (lists ? chunk.entries() : (long) MOST_GROWTH * usualRows);
        }
        uneven.set(leaf.column(), most > batchBytes / cursors.size());
        mostBytes += most;
        return Math.max(0, (entryBytes * chunk.entries() + chunk.uncompressedBytes()) / groupRows);
    }

    /** Waits for other tasks if a page of each column, and the largest one as it is stored, are more than its share. */
    private void reservePages() {
        long bytes = 0;
        for (ColumnCursor cursor : cursors) {
            bytes += 2 * chunks.get(cursor.leaf().column()).uncompressedBytes();
        }
        if (working.isAssured(bytes)) {
            return;
        }
        bytes = 0;
        long stored = 0;
        for (ColumnCursor cursor : cursors) {
            ColumnChunk chunk = chunks.get(cursor.leaf().column());
            // Twice the average page leaves room for a dictionary.
            long parts = Math.max(1, chunk.dataPages() / 2);
            bytes += chunk.uncompressedBytes() / parts;
            stored = Math.max(stored, chunk.bytes() / parts);
        }
        if (bytes + stored > workingBytes) {
            release();
            workingBytes = bytes + stored;
            working.await(workingBytes);
        }
    }

    /** How many rows to read next, of those that are left. */
    int batchRows(long first, long left) throws IOException {
        int count = (int) Math.min(batchRows, left);
        if (mostBytes <= 2 * batchBytes) {
            return count;
        }
        // Within one page of each column, the headers may show that the rows are light, so that no page is read early.
        long most = 0;
        for (ColumnCursor cursor : cursors) {
            int column = cursor.leaf().column();
            if (uneven.get(column) && cursor.leaf().repeated() > 0) {
                most += 3 * batchBytes;
            } else if (uneven.get(column)) {
                cursor.locate(chunks.get(column), first);
                count = (int) Math.min(count, cursor.entriesLeft(first));
                most += cursor.mostBytes(count);
            }
        }
        return most <= 2 * batchBytes ? count : measuredRows(first, count);
    }

    private int measuredRows(long first, int most) throws IOException {
        long[] sizes = new long[most];
        int count = most;
        for (FlatColumn column : flat) {
            if (column != null && uneven.get(column.column())) {
                count = column.rowsWithin(chunks.get(column.column()), first, count, batchBytes, sizes);
            }
        }
        for (NestedColumn column : nested) {
            count = uneven.get(column.column()) ? column.rowsWithin(count, batchBytes, sizes) : count;
        }
        return count;
    }

    Batch read(long first, int count) throws IOException {
        for (int i = 0; i < nested.size(); i++) {
            nested.get(i).read(count, first + count == groupRows);
        }
        Vector[] columns = new Vector[flat.length];
        Vector nulls = new NullVector(count);
        for (int i = 0; i < columns.length; i++) {
            FlatColumn column = flat[i];
            if (column != null) {
                columns[i] = column.rows(chunks.get(column.column()), first, count);
            } else {
                columns[i] = isFlat() ? nulls : vector(layout.fields().get(i), new Levels.Slots(count, 0, 0));
            }
        }
        return Batch.of(count, columns);
    }

    void release() {
        for (ColumnCursor cursor : cursors) {
            cursor.release();
        }
        window.release();
        working.release();
    }

    private ColumnCursor cursor(ParquetType.Leaf leaf) {
        ColumnCursor cursor = new ColumnCursor(leaf, scan, window, buffers);
        cursors.add(cursor);
        return cursor;
    }

    private @Nullable NestedColumn chooseFields(List<ParquetType> fields, RequiredColumns requiredColumns) {
        NestedColumn guide = null;
        for (int i = 0; i < fields.size(); i++) {
            RequiredColumns part = requiredColumns.field(i);
            guide = part == null ? guide : choose(fields.get(i), part);
        }
        return guide;
    }
    /**
     * Chooses the columns to read for a type, and returns one whose levels show where the value is null. That column is
     * read even if no field is required.
     */
    private NestedColumn choose(ParquetType shape, RequiredColumns requiredColumns) {
        NestedColumn guide;
        if (shape instanceof ParquetType.Struct struct) {
            guide = chooseFields(struct.fields(), requiredColumns);
            guide = guide == null ? choose(struct.fields().get(0), RequiredColumns.NO_FIELDS) : guide;
        } else if (shape instanceof ParquetType.Items list) {
            guide = choose(
                    list.item(),
                    list.type() instanceof BagType && list.item() instanceof ParquetType.Struct
                            ? requiredColumns
                            : RequiredColumns.WHOLE);
        } else {
            guide = new NestedColumn(cursor((ParquetType.Leaf) shape));
            nested.add(guide);
        }
        guides.put(shape, guide);
        return guide;
    }

    private Batch fields(List<ParquetType> fields, Levels.Slots slots) {
        Vector[] columns = new Vector[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = vector(fields.get(i), slots);
        }
        return Batch.of(slots.count(), columns);
    }

    private Vector vector(ParquetType shape, Levels.Slots slots) {
        NestedColumn guide = guides.get(shape);
        if (guide == null) {
            return new NullVector(slots.count());
        }
        Levels levels = guide.levels();
        if (shape instanceof ParquetType.Leaf leaf) {
            return levels.withNulls(guide.values(), slots, leaf.defined());
        }
        if (shape instanceof ParquetType.Struct struct) {
            return new TupleVector(fields(struct.fields(), slots), levels.nulls(slots, struct.defined()));
        }
        ParquetType.Items list = (ParquetType.Items) shape;
        int[] lengths = levels.lengths(slots, list);
        Levels.Slots items =
                new Levels.Slots((int) Rows.sum(lengths, lengths.length), list.defined() + 1, list.repeated());
        Batch rows = list.item() instanceof ParquetType.Struct struct
                ? fields(struct.fields(), items)
                        .withNullRows(struct.defined() > items.defined() ? levels.nulls(items, struct.defined()) : null)
                : Batch.of(items.count(), vector(list.item(), items));
        BagVector bags = BagVector.consecutive(slots.count(), rows, lengths, levels.nulls(slots, list.defined()));
        return list.type() instanceof MapType ? scan.maps(bags) : bags;
    }
}
