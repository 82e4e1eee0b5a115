package trotter.formats.parquet;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Trial;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileScan;

/**
 * The one page of a column that is decompressed at a time. It can move to any page of any row group, but going back
 * means starting the chunk again.
 */
final class ColumnCursor {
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
    private long first;
    private int size;
    private boolean dense;
    private int[] defined = {};
    private int[] repeated = {};
    private @Nullable PageValues values;

    ColumnCursor(ParquetType.Leaf leaf, FileScan scan, FileWindow window, BufferPool buffers) {
        this.leaf = leaf;
        this.scan = scan;
        this.window = window;
        this.buffers = buffers;
        this.decoder = new ValueDecoder(leaf.primitive(), buffers);
        this.trial = new Trial(scan.task());
        this.muted = scan.withTask(trial.task());
    }

    ParquetType.Leaf leaf() {
        return leaf;
    }

    /** The number in its chunk of the page's first entry. An entry is a value or a null. */
    long first() {
        return first;
    }

    /** How many entries the page has. */
    int size() {
        return size;
    }

    /** Whether the page has no nulls and no lists, so that its levels may not have been decoded. */
    boolean isDense() {
        return dense;
    }

    int[] defined() {
        return defined;
    }

    int[] repeated() {
        return repeated;
    }

    /** Consecutive values of the page as they are stored. They are numbered without its nulls. */
    Vector range(int from, int count) {
        return count == 0 ? new NullVector(0) : Objects.requireNonNull(values).range(from, count);
    }

    /** As {@link PageValues#select}. */
    Vector select(int[] rows, int offset, int count) {
        return count == 0 ? new NullVector(0) : Objects.requireNonNull(values).select(rows, offset, count);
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

    /** Moves to the page that holds an entry, and returns whether that is another page. */
    boolean seek(ColumnChunk target, long entry) throws IOException {
        if (target == chunk && entry >= first && entry - first < size) {
            return false;
        }
        if (target != chunk || entry < first) {
            pages = new PageReader(scan.file(), window, target);
            dictionary = null;
            first = 0;
            size = 0;
        }
        // After a failure, the next call starts again and so fails again.
        chunk = null;
        PageReader reader = Objects.requireNonNull(pages);
        while (entry - first >= size) {
            PageHeader header = reader.next();
            if (header.type() == PageType.DICTIONARY_PAGE) {
                readDictionary(reader, header);
                continue;
            }
            first += size;
            size = header.entries();
            if (size < 0 || size > target.entries() - first) {
                throw new IOException("a page has more values than its column");
            }
            if (entry - first < size) {
                readData(reader, header);
            }
        }
        chunk = target;
        return true;
    }

    /** Gives up the page. A later call takes a new buffer. */
    void release() {
        decoder.release();
        buffers.release(page);
        page = BufferPool.NONE;
        chunk = null;
        values = null;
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
            int middle = body + header.repetitionBytes();
            present = readLevels(window.data(), body, middle, middle + header.definitionBytes(), 0);
            end -= header.repetitionBytes() + header.definitionBytes();
        } else {
            // Each kind of level is there only if it can be above zero, and follows its length.
            int middle = leaf.repeated() == 0 ? 0 : afterLevels(0, end);
            from = leaf.defined() == 0 ? middle : afterLevels(middle, end);
            present = readLevels(page, 0, middle, from, Integer.BYTES);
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

    /** Returns how many entries have values. */
    private int readLevels(byte[] data, int from, int middle, int end, int prefix) throws IOException {
        dense = leaf.repeated() == 0;
        if (!dense) {
            repeated = repeated.length < size ? new int[size] : repeated;
            new RleDecoder(data, from + prefix, middle, widthOf(leaf.repeated()), size).read(0, size, repeated);
        }
        if (leaf.defined() == 0) {
            return size;
        }
        RleDecoder levels = new RleDecoder(data, middle + prefix, end, widthOf(leaf.defined()), size);
        if (dense && levels.repeatsOnly(leaf.defined())) {
            return size;
        }
        defined = defined.length < size ? new int[size] : defined;
        levels.read(0, size, defined);
        int present = Levels.countPresent(defined, 0, size, leaf.defined());
        dense &= present == size;
        return present;
    }

    private static int widthOf(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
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
