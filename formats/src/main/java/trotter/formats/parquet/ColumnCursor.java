package trotter.formats.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Trial;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.FileWindow;

/**
 * The one page of a column that is decompressed at a time. It can move to any page of any row group, but going back
 * means starting the chunk again. Callers see one section of the page at a time; see {@link PageLevels}.
 */
final class ColumnCursor {
    /** About what an entry takes in a batch, apart from any text. */
    static final int ENTRY_BYTES = 16;

    private final ParquetType.Leaf leaf;
    private final FileScan scan;
    private final FileWindow window;
    private final BufferPool buffers;
    private final ValueDecoder decoder;
    private final Trial trial;
    private final FileScan muted;

    private @Nullable ColumnChunk chunk;
    private @Nullable PageReader pages;
    private @Nullable Vector dictionary;

    /** A dictionary stays as it is stored if an entry must be reported, since that is done for each row that has it. */
    private boolean dictionaryIsConverted;

    private byte[] page = BufferPool.NONE;
    private final PageLevels levels;
    private int sectionEntries = Integer.MAX_VALUE;
    private int longestEntry;

    /** The number in the chunk of the page's first entry, and how many it has. */
    private long pageFirst;

    private int pageSize;

    /** The header of the page, until its body has been read. */
    private @Nullable PageHeader unread;

    private @Nullable PageValues values;

    ColumnCursor(ParquetType.Leaf leaf, FileScan scan, FileWindow window, BufferPool buffers) {
        this.leaf = leaf;
        this.scan = scan;
        this.window = window;
        this.buffers = buffers;
        this.decoder = new ValueDecoder(leaf.primitive(), buffers);
        this.levels = new PageLevels(leaf);
        this.trial = new Trial(scan.task());
        this.muted = scan.withTask(trial.task());
    }

    ParquetType.Leaf leaf() {
        return leaf;
    }

    void limitSections(int entries) {
        sectionEntries = entries;
    }

    /** The number in its chunk of the section's first entry. An entry is a value or a null. */
    long first() {
        return pageFirst + levels.first();
    }

    /** How many entries the section has. */
    int size() {
        return levels.size();
    }

    boolean isDense() {
        return levels.isDense();
    }

    int[] defined() {
        return levels.defined();
    }

    int[] repeated() {
        return levels.repeated();
    }

    /** Consecutive values of the section as they are stored. They are numbered without its nulls. */
    Vector range(int from, int count) {
        return count == 0
                ? new NullVector(0)
                : Objects.requireNonNull(values).range(levels.valuesBefore() + from, count);
    }

    /** As {@link PageValues#select}. */
    Vector select(int[] rows, int offset, int count) {
        return count == 0
                ? new NullVector(0)
                : Objects.requireNonNull(values).select(rows, levels.valuesBefore() + offset, count);
    }

    /** The most bytes that an entry of its chunk can take from the dictionary, or from the entry before. */
    int longestEntry() {
        return longestEntry;
    }

    /** The average length of the text in the dictionary, or zero. */
    long averageEntry() {
        return dictionary instanceof BytesVector text ? text.bytes() / Math.max(1, text.size()) : 0;
    }

    /** How many entries the page has from this one on. */
    long entriesLeft(long entry) {
        return pageFirst + pageSize - entry;
    }

    /** The most bytes of text that so many entries of the page can have. */
    long mostBytes(int entries) {
        return Objects.requireNonNull(pages).size() + (long) longestEntry * entries;
    }

    /**
     * Adds the sizes of the rows that start in the section to those that they have in other columns, and returns how many
     * rows fit in about so many bytes. That is at least one.
     *
     * @param from the entry at which the first row starts
     * @param firstValue how many values the section has before that
     */
    int rowsWithin(int from, int firstValue, int rows, long bytes, long[] sizes) {
        boolean lists = leaf.repeated() > 0;
        int to = from;
        for (int started = 0, end = (int) Math.min(size(), from + bytes / ENTRY_BYTES); to < end; to++) {
            if ((!lists || repeated()[to] == 0) && ++started > rows) {
                break;
            }
        }
        int present = isDense() ? to - from : Levels.countPresent(defined(), from, to, leaf.defined());
        int[] lengths = present == 0
                ? null
                : Objects.requireNonNull(values).lengths(levels.valuesBefore() + firstValue, present);
        int started = 0;
        for (int entry = from, value = 0; entry < to; entry++) {
            started += !lists || repeated()[entry] == 0 ? 1 : 0;
            boolean hasValue = isDense() || defined()[entry] == leaf.defined();
            sizes[Math.max(0, started - 1)] += ENTRY_BYTES + (lengths != null && hasValue ? lengths[value++] : 0L);
        }
        int fitting = 1;
        for (long total = sizes[0]; fitting < started && total < bytes; fitting++) {
            total += sizes[fitting];
        }
        return fitting;
    }

    /** Converts values of the page, and reports those that are not UTF-8 or are infinite. */
    Vector convert(Vector stored) {
        return isConverted(stored) ? stored : convert(stored.flat(), scan);
    }

    /** Like {@link #convert(Vector)}, but it gives null in place of any report. */
    @Nullable
    Vector tryConvert(Vector stored) {
        return isConverted(stored) ? stored : trial.attempt(() -> convert(stored.flat(), muted));
    }

    /** Moves to the section that holds an entry, and returns whether that is another section. */
    boolean seek(ColumnChunk target, long entry) throws IOException {
        if (target == chunk && unread == null && entry >= first() && entry - first() < size()) {
            return false;
        }
        locate(target, entry);
        if (unread != null) {
            chunk = null;
            readData(Objects.requireNonNull(pages), unread);
            chunk = target;
            unread = null;
        }
        levels.moveTo((int) (entry - pageFirst));
        return true;
    }

    /** Moves to the page that holds an entry, and reads only headers and the dictionary. */
    void locate(ColumnChunk target, long entry) throws IOException {
        if (target != chunk || entry < pageFirst) {
            pages = new PageReader(scan.file(), window, target);
            dictionary = null;
            longestEntry = target.sharesPrefixes() ? (int) Math.min(Integer.MAX_VALUE, target.uncompressedBytes()) : 0;
            pageFirst = 0;
            pageSize = 0;
        }
        // After a failure, the next call starts again and so fails again.
        chunk = null;
        PageReader reader = Objects.requireNonNull(pages);
        while (entry - pageFirst >= pageSize) {
            PageHeader header = reader.next();
            if (header.type() == PageType.DICTIONARY_PAGE) {
                readDictionary(reader, header);
                continue;
            }
            pageFirst += pageSize;
            pageSize = header.entries();
            if (pageSize < 0 || pageSize > target.entries() - pageFirst) {
                throw new IOException("a page has more values than its column");
            }
            unread = header;
        }
        chunk = target;
    }

    /** Gives up the page. A later call takes a new buffer. */
    void release() {
        decoder.release();
        buffers.release(page);
        page = BufferPool.NONE;
        chunk = null;
        values = null;
        dictionary = null;
        levels.release();
    }

    private boolean isConverted(Vector stored) {
        return stored.size() == 0 || (dictionaryIsConverted && stored instanceof DictionaryVector);
    }

    private Vector convert(Vector flat, FileScan reporting) {
        Vector result = leaf.primitive().convert(flat, reporting);
        if (leaf.primitive().mayBeInfinite()) {
            reporting.reportInfinite(countNulls(result));
        }
        return result;
    }

    private static int countNulls(Vector vector) {
        int nulls = 0;
        for (int i = 0; i < vector.size(); i++) {
            nulls += vector.isNull(i) ? 1 : 0;
        }
        return nulls;
    }

    /** Returns where the page's stored body is in the window. */
    private int decompress(PageReader reader, PageHeader header) throws IOException {
        int at = reader.readBody();
        page = buffers.atLeast(reader.size(), page);
        reader.decompress(header, at, page);
        return at;
    }

    private void readDictionary(PageReader reader, PageHeader header) throws IOException {
        decompress(reader, header);
        Vector stored = decoder.plain(page, 0, reader.size(), header.entries()).range(0, header.entries());
        Vector entries = tryConvert(stored);
        dictionaryIsConverted = entries != null;
        dictionary = entries == null ? stored : entries;
        if (dictionary instanceof BytesVector text) {
            for (int i = 0; i < text.size(); i++) {
                longestEntry = Math.max(longestEntry, text.lengths()[i]);
            }
        }
    }

    private void readData(PageReader reader, PageHeader header) throws IOException {
        if ((leaf.defined() > 0 && !header.runsOfDefinitions())
                || (leaf.repeated() > 0 && !header.runsOfRepetitions())) {
            throw ParquetReader.unsupported(scan.file(), "bit-packed levels");
        }
        int body = decompress(reader, header);
        int from = 0;
        int end = reader.size();
        int present;
        if (header.type() == PageType.DATA_PAGE_V2) {
            int middle = header.repetitionBytes();
            int length = middle + header.definitionBytes();
            // The levels are read for as long as the page is, and other columns move the window.
            byte[] stored = Arrays.copyOfRange(window.data(), body, body + length + Long.BYTES);
            present = levels.open(stored, 0, middle, length, 0, pageSize, sectionEntries);
            end -= length;
        } else {
            // Each kind of level is there only if it can be above zero, and follows its length.
            int middle = leaf.repeated() == 0 ? 0 : afterLevels(0, end);
            from = leaf.defined() == 0 ? middle : afterLevels(middle, end);
            present = levels.open(page, 0, middle, from, Integer.BYTES, pageSize, sectionEntries);
        }
        Encoding encoding = header.encoding();
        values = present == 0 || encoding == null ? null : decoder.open(encoding, page, from, end, present, dictionary);
        if (values == null && present > 0) {
            throw ParquetReader.unsupported(
                    scan.file(), encoding == null ? "an unknown encoding" : "the encoding " + encoding);
        }
    }

    private int afterLevels(int from, int end) throws IOException {
        int length = (int) Words.read(page, from);
        if (length < 0 || length > end - from - Integer.BYTES) {
            throw new IOException("a page is malformed");
        }
        return from + Integer.BYTES + length;
    }

    /** The values of several pages as one vector, which keeps their dictionary if they share one. */
    static Vector joined(List<Vector> pieces, int count) {
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        int[] ids = new int[count];
        Vector shared = null;
        int done = 0;
        for (Vector piece : pieces) {
            if (!(piece instanceof DictionaryVector entries) || (shared != null && shared != entries.dictionary())) {
                break;
            }
            shared = entries.dictionary();
            System.arraycopy(entries.ids(), 0, ids, done, piece.size());
            done += piece.size();
        }
        if (shared != null && done == count) {
            return new DictionaryVector(count, shared, ids);
        }
        VectorBuilder all = new VectorBuilder(count);
        for (Vector piece : pieces) {
            all.append(piece.flat());
        }
        return all.build();
    }
}
