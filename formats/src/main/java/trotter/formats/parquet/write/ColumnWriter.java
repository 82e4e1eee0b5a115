package trotter.formats.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.KeyTable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;

/**
 * Encodes one column as pages. Each chunk starts with a dictionary. It does without if that would not make its first page
 * smaller, and stops using it once it is large.
 */
final class ColumnWriter {
    /** These limits are those of Parquet's library, for which other readers are tuned. */
    private static final int PAGE_ROWS = 20_000;

    private static final int PAGE_BYTES = 1 << 20;
    private static final int DICTIONARY_BYTES = 1 << 20;

    /** A table takes up to about this much when its keys are as large as a dictionary may be. */
    private static final int TABLE_BYTES = 8 << 20;

    /** A table takes about this much more than it reports, in arrays for one batch. */
    private static final int TABLE_SPARE_BYTES = 64 << 10;

    /** However little memory is assured, a file of this many columns starts with dictionaries. */
    private static final int FEW_COLUMNS = 64;

    private final StoredType stored;
    private final Type type;
    private final int mostDefined;
    private final int mostRepeated;
    private final ChunkWriter chunk;

    /** Where a page is put together. All the columns share it. */
    private final PageBuffer body;

    /** Null while values are written plainly. */
    private @Nullable KeyTable table;

    /** The entries that the chunk's pages have used so far. */
    private @Nullable Vector dictionary;

    private long dictionaryBytes;
    private boolean usesDictionaries;
    private int rows;
    private int entries;
    private int values;
    private int[] defined = {};
    private int[] repeated = {};

    /** Each value's entry in the dictionary, or its truth. */
    private int[] ids = {};

    private final PageBuffer plain = new PageBuffer();
    private Bounds bounds;

    ColumnWriter(StoredType stored, int mostDefined, int mostRepeated, ChunkWriter chunk, PageBuffer body) {
        this.stored = stored;
        this.type = stored.physical();
        this.mostDefined = mostDefined;
        this.mostRepeated = mostRepeated;
        this.chunk = chunk;
        this.body = body;
        this.bounds = new Bounds(stored);
    }

    /** Starts the first chunk, of a file whose columns are assured of this much memory together. */
    void start(long assuredBytes, int columns) {
        usesDictionaries =
                type != Type.BOOLEAN && (columns <= FEW_COLUMNS || assuredBytes / columns >= 2 * TABLE_SPARE_BYTES);
        startChunk();
    }

    /** @param present the values of the entries that have one */
    void write(Entries added, Vector present) {
        addLevels(added, present.size());
        if (present.size() > 0) {
            addValues(stored.convert(present));
        }
    }

    /** A page may end only where a row does. */
    void endRows(int count) throws IOException {
        rows += count;
        if (rows >= PAGE_ROWS || pageBytes() >= PAGE_BYTES || (table != null && table.bytes() >= TABLE_BYTES)) {
            endPage();
        }
    }

    /** About how large the chunk would be if it ended now. */
    long bytes() {
        long entryBytes = table == null ? 0 : Math.min(table.bytes(), 64L * table.size());
        return chunk.bytes() + pageBytes() + entryBytes;
    }

    int pages() {
        return chunk.pages();
    }

    long heldBytes() {
        return plain.data().length
                + (long) Integer.BYTES * (defined.length + repeated.length + ids.length)
                + (table == null ? 0 : table.bytes() + TABLE_SPARE_BYTES)
                + (dictionary == null ? 0 : dictionaryBytes);
    }

    /** Ends the page, and gives up all its memory. The rest of the chunk is written plainly. */
    void flush() throws IOException {
        endPage();
        endDictionary();
        plain.release();
        defined = new int[0];
        repeated = new int[0];
        ids = new int[0];
    }

    ChunkWriter.Written endChunk(OutputStream out, long position) throws IOException {
        endPage();
        endDictionary();
        startChunk();
        return chunk.writeTo(out, position);
    }

    private void startChunk() {
        table = usesDictionaries ? new KeyTable() : null;
    }

    private void endDictionary() throws IOException {
        if (dictionary != null) {
            body.clear();
            body.addPlain(type, dictionary);
            chunk.setDictionary(body, dictionary.size());
        }
        table = null;
        dictionary = null;
    }

    private long pageBytes() {
        return plain.size() + (long) entries;
    }

    /** While every entry of the page has a value, its definition levels are not noted. */
    private void addLevels(Entries added, int present) {
        int end = Math.addExact(entries, added.count());
        if (mostRepeated > 0) {
            repeated = room(repeated, end);
            copyOrFill(added.repeated(), 0, repeated, end);
        }
        if (values < entries || present < added.count()) {
            defined = room(defined, end);
            Arrays.fill(defined, 0, values < entries ? 0 : entries, mostDefined);
            copyOrFill(added.defined(), mostDefined, defined, end);
        }
        entries = end;
    }

    private void copyOrFill(int @Nullable [] levels, int level, int[] target, int end) {
        if (levels == null) {
            Arrays.fill(target, entries, end, level);
        } else {
            System.arraycopy(levels, 0, target, entries, end - entries);
        }
    }

    private void addValues(Vector added) {
        int count = added.size();
        if (table != null) {
            ids = room(ids, values + count);
            System.arraycopy(table.add(Batch.of(count, added)), 0, ids, values, count);
        } else if (type == Type.BOOLEAN) {
            ids = room(ids, values + count);
            long[] truths = ((NumberVector) added).values();
            for (int i = 0; i < count; i++) {
                ids[values + i] = (int) truths[i];
            }
            bounds.add(added);
        } else {
            addPlain(added.flat());
        }
        values += count;
    }

    private void addPlain(Vector flat) {
        plain.addPlain(type, flat);
        bounds.add(flat);
    }

    private void endPage() throws IOException {
        if (rows == 0) {
            return;
        }
        body.clear();
        if (mostRepeated > 0) {
            body.addLevels(repeated, entries, mostRepeated);
        }
        body.addLevels(values < entries ? defined : null, entries, mostDefined);
        Encoding encoding = table != null && values > 0 && addIds(table) ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN;
        if (type == Type.BOOLEAN) {
            body.addPacked(ids, 0, values, 1);
        }
        body.add(plain);
        chunk.addPage(body, encoding, rows, entries, entries - values, bounds);
        plain.clear();
        bounds = new Bounds(stored);
        rows = 0;
        entries = 0;
        values = 0;
    }

    /** Adds the page's values as ids, or else returns false and leaves them plain. */
    private boolean addIds(KeyTable keys) {
        Vector known = keys.keys().column(0);
        long entryBytes = plainBytes(known);
        if (dictionary == null) {
            Vector page = known.gather(ids, values);
            long idBytes = (long) values * (Integer.SIZE - Integer.numberOfLeadingZeros(known.size())) / Byte.SIZE;
            if (entryBytes + idBytes >= plainBytes(page)) {
                table = null;
                addPlain(page);
                return false;
            }
        }
        dictionary = known;
        dictionaryBytes = entryBytes;
        table = entryBytes > DICTIONARY_BYTES || keys.bytes() >= TABLE_BYTES ? null : keys;
        body.addIds(ids, values, known.size());
        bounds.add(used(known));
        return true;
    }

    /** The entries that the page's values name. */
    private Vector used(Vector known) {
        boolean[] named = new boolean[known.size()];
        for (int i = 0; i < values; i++) {
            named[ids[i]] = true;
        }
        int[] used = new int[named.length];
        int count = 0;
        for (int id = 0; id < named.length; id++) {
            used[count] = id;
            count += named[id] ? 1 : 0;
        }
        return known.gather(used, count);
    }

    /** A vector counts eight bytes for a number, and eight beside each value's own bytes. */
    private long plainBytes(Vector flat) {
        int spare = switch (type) {
            case INT32, FLOAT, BYTE_ARRAY -> Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY, INT96 -> Long.BYTES;
            default -> 0;
        };
        return flat.bytes() - (long) spare * flat.size();
    }

    private static int[] room(int[] array, int size) {
        return array.length >= size ? array : Arrays.copyOf(array, Math.max(size, array.length + array.length / 2));
    }
}
