package trotter.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows that each name an entry of a dictionary, which many batches may share. Work on the entries can then be done once
 * for all of them. A dictionary may repeat a value, hold nulls, and hold entries that no row uses.
 */
public final class DictionaryVector implements Vector {
    /** Text that is scattered over more bytes than this is unlikely to be in the cache. */
    private static final int CACHED_BYTES = 4 << 20;

    private final int size;
    private final Vector dictionary;
    private final int[] ids;

    /** Whether it is known that no id is negative. */
    private boolean complete;

    private @Nullable Vector flat;

    /** Stored so that the compiler does not drop the loop that computes it. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    /**
     * @param dictionary a flat vector
     * @param ids negative where the row is null
     */
    public DictionaryVector(int size, Vector dictionary, int[] ids) {
        this.size = size;
        this.dictionary = dictionary;
        this.ids = ids;
    }

    /** Rows none of whose ids is negative, which spares looking for those. */
    public static DictionaryVector complete(int size, Vector dictionary, int[] ids) {
        DictionaryVector rows = new DictionaryVector(size, dictionary, ids);
        rows.complete = true;
        return rows;
    }

    /** Rows that all have a dictionary's only entry, and whose flat form is at hand. */
    public static DictionaryVector constant(Vector dictionary, int[] zeros, Vector flat) {
        DictionaryVector rows = complete(flat.size(), dictionary, zeros);
        rows.flat = flat;
        return rows;
    }

    /** The same ids in another dictionary. */
    public DictionaryVector withDictionary(Vector entries) {
        return like(size, entries, ids);
    }

    /** Which rows are null, given the flags of the entries. Absent if none is. */
    public boolean @Nullable [] nulls(boolean @Nullable [] nullEntries) {
        return complete && nullEntries == null ? null : Rows.gatherNulls(nullEntries, ids, size);
    }

    public Vector dictionary() {
        return dictionary;
    }

    public int[] ids() {
        return ids;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector flat() {
        if (flat == null) {
            flat = dictionary.gather(ids, size);
            if (flat instanceof BytesVector text && text.data().length > CACHED_BYTES) {
                prefetched = prefetch(text.data(), text.starts(), size);
            }
        }
        return flat;
    }

    @Override
    public boolean isNull(int row) {
        return ids[row] < 0 || dictionary.isNull(ids[row]);
    }

    @Override
    public @Nullable Object get(int row) {
        return ids[row] < 0 ? null : dictionary.get(ids[row]);
    }

    @Override
    public Vector gather(int[] rows, int count) {
        if (flat != null) {
            return flat.gather(rows, count);
        }
        return dictionary.gather(Rows.compose(ids, rows, count), count);
    }

    @Override
    public Vector select(int[] rows, int count) {
        return like(count, dictionary, Rows.select(ids, rows, count));
    }

    @Override
    public Vector slice(int from, int to) {
        return like(to - from, dictionary, Arrays.copyOfRange(ids, from, to));
    }

    @Override
    public long bytes() {
        if (flat == null && dictionary instanceof BytesVector text) {
            return 2L * Integer.BYTES * size + textBytes(text.lengths(), ids, size);
        }
        return dictionary instanceof NumberVector ? (long) Long.BYTES * size : flat().bytes();
    }

    private DictionaryVector like(int count, Vector entries, int[] some) {
        return complete ? complete(count, entries, some) : new DictionaryVector(count, entries, some);
    }

    /** Reads the start of each value. Their cache misses overlap here, which they would not in a later, longer loop. */
    private static int prefetch(byte[] data, int[] starts, int size) {
        int sum = 0;
        for (int row = 0; row < size; row++) {
            sum += data[Math.min(starts[row], data.length - 1)];
        }
        return sum;
    }

    private static long textBytes(int[] lengths, int[] ids, int size) {
        long bytes = 0;
        for (int row = 0; row < size; row++) {
            bytes += ids[row] < 0 ? 0 : lengths[ids[row]];
        }
        return bytes;
    }
}
