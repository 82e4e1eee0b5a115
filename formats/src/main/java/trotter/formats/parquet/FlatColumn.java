package trotter.formats.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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

    /** 0, 1, 2 and so on. Being asked for this very list means that no row is left out. */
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

    private final class Source implements LazyVector.Source {
        private final ColumnChunk chunk;
        private final long first;
        private final int size;

        /** All the rows, if they lie in several pages. A second reader of them then need not go back a page. */
        private @Nullable Vector joined;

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
                if (joined == null) {
                    int offset = seek(chunk, first);
                    if (size <= cursor.size() - offset) {
                        return read(rows, offset, count);
                    }
                    joined = readAcrossPages();
                }
                return rows == everyRow && count == size ? joined : joined.select(rows, count);
            } catch (IOException | RuntimeException failure) {
                throw scan.explain(failure);
            }
        }

        private Vector readAcrossPages() throws IOException {
            List<Vector> pieces = new ArrayList<>();
            for (int done = 0; done < size; ) {
                int offset = seek(chunk, first + done);
                int count = Math.min(size - done, cursor.size() - offset);
                pieces.add(read(everyRow, offset, count));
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

    private Vector read(int[] rows, int offset, int count) {
        if (cursor.isDense()) {
            return rows == everyRow ? cursor.range(offset, count) : cursor.select(rows, offset, count);
        }
        int[] wanted = new int[count];
        int[] spread = new int[count];
        int present = partition(places, rows, offset, wanted, spread);
        Vector values = rows == everyRow ? cursor.range(wanted[0], present) : cursor.select(wanted, 0, present);
        if (present == count) {
            return values;
        }
        if (values instanceof DictionaryVector entries) {
            lookUp(spread, entries.ids());
            return new DictionaryVector(count, entries.dictionary(), spread);
        }
        return values.gather(spread, count);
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
