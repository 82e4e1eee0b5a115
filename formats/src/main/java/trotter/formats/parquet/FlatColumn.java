package trotter.formats.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.FileScan;

/**
 * A column outside any struct or list, whose vectors are lazy. A vector holds only its place in the file. So it stays
 * valid after the reader has moved on or closed, though it must then read its page again.
 */
final class FlatColumn {
    private final ColumnCursor cursor;
    private final FileScan scan;

    /** The rows 0, 1, 2 and so on. A vector passes this same array when it wants all its rows, which are then read as a range. */
    private final int[] everyRow;

    /** For each row of a page with nulls, the number of its value, or -1. */
    private int[] places = {};

    FlatColumn(ColumnCursor cursor, FileScan scan, int[] everyRow) {
        this.cursor = cursor;
        this.scan = scan;
        this.everyRow = everyRow;
    }

    int column() {
        return cursor.leaf().column();
    }

    Vector rows(ColumnChunk chunk, long first, int count) {
        return new LazyVector(new Source(chunk, first, count), everyRow, count);
    }

    /** As {@link ColumnCursor#rowsWithin}, for the rows from this one on. */
    int rowsWithin(ColumnChunk chunk, long first, int count, long bytes, long[] sizes) throws IOException {
        int offset = seek(chunk, first);
        int before = offset;
        if (!cursor.isDense()) {
            while (before > 0 && places[before - 1] < 0) {
                before--;
            }
            before = before == 0 ? 0 : places[before - 1] + 1;
        }
        return cursor.rowsWithin(offset, before, count, bytes, sizes);
    }

    private final class Source implements LazyVector.Source {
        private final ColumnChunk chunk;
        private final long first;
        private final int size;

        /**
         * All the rows, if they lie in several pages or one that was read must be reported. A second reader of them then
         * neither goes back a page nor counts a value again.
         */
        private @Nullable Vector whole;

        Source(ColumnChunk chunk, long first, int size) {
            this.chunk = chunk;
            this.first = first;
            this.size = size;
        }

        @Override
        public Vector select(int[] rows, int count) {
            if (count == 0) {
                return new NullVector(0);
            }
            try {
                if (whole == null) {
                    int offset = seek(chunk, first);
                    Vector values = size <= cursor.size() - offset ? read(rows, offset, count, false) : null;
                    if (values != null) {
                        return values;
                    }
                    whole = readWhole();
                }
                return rows == everyRow && count == size ? whole : whole.select(rows, count);
            } catch (IOException | RuntimeException failure) {
                throw scan.explain(failure);
            }
        }

        /** Only the schema can tell, since a wrong count of nulls in the statistics would give a wrong result. */
        @Override
        public boolean lacksNulls() {
            return cursor.leaf().defined() == 0 && cursor.leaf().primitive().addsNoNulls();
        }

        private Vector readWhole() throws IOException {
            List<Vector> pieces = new ArrayList<>();
            for (int done = 0; done < size; ) {
                int offset = seek(chunk, first + done);
                int count = Math.min(size - done, cursor.size() - offset);
                pieces.add(Objects.requireNonNull(read(everyRow, offset, count, true)));
                done += count;
            }
            return ColumnCursor.joined(pieces, size);
        }
    }

    /** Moves to the page of a row, and returns the row's number in it. */
    private int seek(ColumnChunk chunk, long row) throws IOException {
        if (cursor.seek(chunk, row) && !cursor.isDense()) {
            places = places.length < cursor.size() ? new int[cursor.size()] : places;
            number(cursor.defined(), cursor.size(), places);
        }
        return (int) (row - cursor.first());
    }

    /** Unless {@code reports} is set, it gives null where it would have reported a value. */
    private @Nullable Vector read(int[] rows, int offset, int count, boolean reports) {
        if (cursor.isDense()) {
            return convert(
                    rows == everyRow ? cursor.range(offset, count) : cursor.select(rows, offset, count), reports);
        }
        int[] wanted = new int[count];
        int[] spread = new int[count];
        int present = partition(places, rows, offset, wanted, spread);
        Vector values = convert(
                rows == everyRow ? cursor.range(wanted[0], present) : cursor.select(wanted, 0, present), reports);
        if (values == null || present == count) {
            return values;
        }
        if (values instanceof DictionaryVector entries) {
            lookUp(spread, entries.ids());
            return new DictionaryVector(count, entries.dictionary(), spread);
        }
        return values.gather(spread, count);
    }

    private @Nullable Vector convert(Vector stored, boolean reports) {
        return reports ? cursor.convert(stored) : cursor.tryConvert(stored);
    }

    private static void number(int[] defined, int count, int[] places) {
        int next = 0;
        for (int i = 0; i < count; i++) {
            int absent = (defined[i] - 1) >> 31;
            places[i] = next | absent;
            next += absent + 1;
        }
    }

    /** Lists the values that the rows have, notes each row's place in that list, and returns its length. */
    private static int partition(int[] places, int[] rows, int offset, int[] wanted, int[] spread) {
        int present = 0;
        for (int i = 0; i < spread.length; i++) {
            int place = places[rows[i] + offset];
            int absent = place >> 31;
            wanted[present] = place;
            spread[i] = present | absent;
            present += absent + 1;
        }
        return present;
    }

    private static void lookUp(int[] spread, int[] ids) {
        for (int i = 0; i < spread.length; i++) {
            int absent = spread[i] >> 31;
            spread[i] = ids[spread[i] & ~absent] | absent;
        }
    }
}
