package trotter.engine.key;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * Stands in for the columns of a key that come from one row of a join's table, such as a customer's name and address, with
 * the number of that row. Their text is then neither fetched nor hashed. Two rows may hold the same values, so this serves
 * only a partial aggregation, which may give a key twice.
 */
public final class EntryKeys {
    /** Fewer rows do not show whether the values of different entries are often equal. */
    public static final int LEAST_SAMPLE = 512;

    /** For each column of the key, its dictionary, or null if it stays as it is. */
    private final @Nullable Vector[] dictionaries;

    private final int first;

    private EntryKeys(@Nullable Vector[] dictionaries, int first) {
        this.dictionaries = dictionaries;
        this.first = first;
    }

    /** Null unless some text in these keys has a large dictionary, and its rows seem to differ as often as their entries do. */
    public static @Nullable EntryKeys of(Batch keys) {
        for (int first = 0; first < keys.columnCount() && keys.widths() == null; first++) {
            if (keys.encoded(first).loaded() instanceof DictionaryVector rows
                    && rows.dictionary() instanceof BytesVector text
                    && text.size() > KeyPacking.MOST_NUMBERED_ENTRIES) {
                @Nullable Vector[] dictionaries = new Vector[keys.columnCount()];
                for (int i = 0; i < dictionaries.length; i++) {
                    dictionaries[i] = dictionaryWith(rows, keys.encoded(i));
                }
                EntryKeys entries = new EntryKeys(dictionaries, first);
                return distinct(Objects.requireNonNull(entries.encode(keys))) == distinct(keys) ? entries : null;
            }
        }
        return null;
    }

    /** Null if the keys no longer come from the same table. */
    public @Nullable Batch encode(Batch keys) {
        if (keys.widths() != null
                || keys.columnCount() != dictionaries.length
                || !(keys.encoded(first).loaded() instanceof DictionaryVector rows)) {
            return null;
        }
        List<Vector> columns = new ArrayList<>();
        columns.add(new NumberVector(Kind.INT, keys.size(), widened(rows.ids(), keys.size()), null));
        for (int i = 0; i < dictionaries.length; i++) {
            if (dictionaries[i] == null) {
                columns.add(keys.encoded(i));
            } else if (dictionaries[i] != dictionaryWith(rows, keys.encoded(i))) {
                return null;
            }
        }
        return Batch.of(keys.size(), columns.toArray(new Vector[0]));
    }

    public Batch decode(Batch encoded) {
        if (encoded.size() == 0) {
            return encoded;
        }
        long[] numbers = ((NumberVector) encoded.column(0)).values();
        int[] ids = new int[encoded.size()];
        Arrays.setAll(ids, row -> (int) numbers[row]);
        Vector[] columns = new Vector[dictionaries.length];
        for (int i = 0, next = 1; i < columns.length; i++) {
            Vector dictionary = dictionaries[i];
            columns[i] =
                    dictionary == null ? encoded.encoded(next++) : new DictionaryVector(ids.length, dictionary, ids);
        }
        return Batch.of(ids.length, columns);
    }

    /** A column's dictionary, if its rows name the same entries as those of another. */
    private static @Nullable Vector dictionaryWith(DictionaryVector rows, Vector column) {
        return column.loaded() instanceof DictionaryVector other
                        && Arrays.equals(rows.ids(), 0, rows.size(), other.ids(), 0, rows.size())
                ? other.dictionary()
                : null;
    }

    private static int distinct(Batch keys) {
        KeyTable table = new KeyTable();
        table.add(keys);
        return table.size();
    }

    private static long[] widened(int[] ids, int size) {
        long[] numbers = new long[size];
        for (int row = 0; row < size; row++) {
            numbers[row] = ids[row];
        }
        return numbers;
    }
}
