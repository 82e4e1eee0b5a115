package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * Rows that each name an entry of a dictionary, which many batches may share. Work on the entries can then be done once
 * for all of them. A dictionary may repeat a value, hold nulls, and hold entries that no row uses.
 */
public final class DictionaryVector implements Vector {
    private final int size;
    private final Vector dictionary;
    private final int[] ids;
    private @Nullable Vector flat;

    /**
     * @param dictionary a flat vector
     * @param ids negative where the row is null
     */
    public DictionaryVector(int size, Vector dictionary, int[] ids) {
        this.size = size;
        this.dictionary = dictionary;
        this.ids = ids;
    }

    /** For rows whose flat form is at hand. */
    public DictionaryVector(Vector dictionary, int[] ids, Vector flat) {
        this(flat.size(), dictionary, ids);
        this.flat = flat;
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
        int[] entries = new int[count];
        for (int i = 0; i < count; i++) {
            entries[i] = rows[i] < 0 ? -1 : ids[rows[i]];
        }
        return dictionary.gather(entries, count);
    }

    @Override
    public Vector select(int[] rows, int count) {
        return new DictionaryVector(count, dictionary, Rows.select(ids, rows, count));
    }

    @Override
    public long bytes() {
        if (flat == null && dictionary instanceof BytesVector text) {
            return 2L * Integer.BYTES * size + textBytes(text.lengths(), ids, size);
        }
        return dictionary instanceof NumberVector ? (long) Long.BYTES * size : flat().bytes();
    }

    private static long textBytes(int[] lengths, int[] ids, int size) {
        long bytes = 0;
        for (int row = 0; row < size; row++) {
            bytes += ids[row] < 0 ? 0 : lengths[ids[row]];
        }
        return bytes;
    }
}
