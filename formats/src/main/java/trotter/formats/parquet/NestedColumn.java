package trotter.formats.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;

/** Reads the levels and values of a column inside a struct or a list, for one batch of rows after another. */
final class NestedColumn {
    private final ColumnCursor cursor;
    private final ParquetType.Leaf leaf;
    private final Levels levels = new Levels();
    private @Nullable ColumnChunk chunk;
    private long entriesRead;

    /** How many of the page's values have been read. */
    private int valuesRead;

    private Vector values = new NullVector(0);

    NestedColumn(ColumnCursor cursor) {
        this.cursor = cursor;
        this.leaf = cursor.leaf();
    }

    int column() {
        return leaf.column();
    }

    /** The levels of the latest rows. */
    Levels levels() {
        return levels;
    }

    /** The values of the latest rows that are not stored as null. */
    Vector values() {
        return values;
    }

    void start(ColumnChunk next) {
        chunk = next;
        entriesRead = 0;
    }

    /** As {@link ColumnCursor#rowsWithin}, for the next rows. */
    int rowsWithin(int rows, long bytes, long[] sizes) throws IOException {
        ColumnChunk current = Objects.requireNonNull(chunk);
        if (entriesRead >= current.entries()) {
            return rows;
        }
        valuesRead = cursor.seek(current, entriesRead) ? 0 : valuesRead;
        return cursor.rowsWithin((int) (entriesRead - cursor.first()), valuesRead, rows, bytes, sizes);
    }

    /** @param last whether these rows end their row group */
    void read(int rows, boolean last) throws IOException {
        ColumnChunk current = Objects.requireNonNull(chunk);
        levels.clear();
        List<Vector> pieces = new ArrayList<>();
        int wanted = rows;
        int total = 0;
        // In a list, the last row may go on in the next page.
        while ((wanted > 0 || leaf.repeated() > 0) && entriesRead < current.entries()) {
            valuesRead = cursor.seek(current, entriesRead) ? 0 : valuesRead;
            int from = (int) (entriesRead - cursor.first());
            int to = from;
            if (leaf.repeated() == 0) {
                to += Math.min(wanted, cursor.size() - from);
                wanted -= to - from;
            } else {
                int[] repeated = cursor.repeated();
                while (to < cursor.size() && (wanted > 0 || repeated[to] > 0)) {
                    wanted -= repeated[to++] == 0 ? 1 : 0;
                }
            }
            if (to == from) {
                break;
            }
            int present = cursor.isDense()
                    ? levels.addPresent(to - from, leaf.defined())
                    : levels.add(
                            cursor.defined(),
                            leaf.repeated() == 0 ? null : cursor.repeated(),
                            from,
                            to,
                            leaf.defined());
            pieces.add(cursor.convert(cursor.range(valuesRead, present)));
            valuesRead += present;
            total += present;
            entriesRead += to - from;
        }
        if (wanted > 0 || (last && entriesRead != current.entries())) {
            throw new IOException("a column does not have as many rows as its row group");
        }
        values = ColumnCursor.joined(pieces, total).flat();
    }
}
