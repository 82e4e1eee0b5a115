package trotter.engine.join;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.KeyTable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/** Puts the columns of a large build side together, and picks rows from them. */
final class BuildColumns {
    /** Text with up to this many different values is coded. Its dictionary then stays in the cache, and can be grouped by. */
    private static final int MOST_ENTRIES = 1 << 14;

    private static final int LEAST_REPEATS = 4;

    private static final int SHORT_TEXT = 256;

    private BuildColumns() {}

    /** One column of all the batches, flat or with a dictionary. */
    static Vector concatenate(List<Batch> batches, int column, int size) {
        Vector coded = coded(batches, column, size);
        return coded != null ? coded : BatchBuilder.concatenate(batches, column, size);
    }

    private static @Nullable Vector coded(List<Batch> batches, int column, int size) {
        KeyTable entries = new KeyTable();
        int[] ids = {};
        int done = 0;
        for (Batch batch : batches) {
            if (!(entriesOf(batch.encoded(column).loaded()) instanceof BytesVector)) {
                return null;
            }
            int[] numbers = entries.add(batch.columns(column, column + 1));
            if (entries.size() > Math.min(MOST_ENTRIES, size / LEAST_REPEATS)) {
                return null;
            }
            ids = done + batch.size() <= ids.length
                    ? ids
                    : Arrays.copyOf(ids, (int) Math.min(size, 8L * (done + batch.size())));
            System.arraycopy(numbers, 0, ids, done, batch.size());
            done += batch.size();
        }
        return DictionaryVector.complete(size, entries.keys().column(0), ids);
    }

    /** The listed rows, where a negative one gives null. It keeps the list. */
    static Vector pick(Vector column, int[] rows, int count) {
        if (column instanceof DictionaryVector coded) {
            return new DictionaryVector(count, coded.dictionary(), Rows.compose(coded.ids(), rows, count));
        }
        return column instanceof NullVector ? new NullVector(count) : new DictionaryVector(count, column, rows);
    }

    /** Whether every value is a number or short text. */
    static boolean isNarrow(Vector column) {
        Vector values = entriesOf(column);
        return values instanceof NullVector
                || values instanceof NumberVector
                || values instanceof FixedPointVector
                || (values instanceof BytesVector text && Rows.max(text.lengths(), text.size()) <= SHORT_TEXT);
    }

    private static Vector entriesOf(Vector column) {
        return column instanceof DictionaryVector coded ? coded.dictionary() : column;
    }
}
