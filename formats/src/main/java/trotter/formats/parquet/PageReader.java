package trotter.formats.parquet;

import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageType;
import trotter.formats.file.DataFile;
import trotter.formats.typed.FileWindow;

/** Steps through the pages of a column chunk. It reads a page's body only if asked to. */
final class PageReader {
    /** A header is shorter than this unless it has long text as statistics. */
    private static final int HEADER_BYTES = 512;

    private final DataFile file;
    private final FileWindow window;
    private final ColumnChunk chunk;
    private final CompressionCodec codec;
    private long bodyStart;
    private int storedSize;
    private int size;
    private long checksum;

    PageReader(DataFile file, FileWindow window, ColumnChunk chunk) {
        CompressionCodec named = chunk.codec();
        if (named == null || !PageCodecs.supports(named)) {
            throw ParquetReader.unsupported(file, (named == null ? "an unknown" : named) + " compression");
        }
        if (chunk.isInOtherFile()) {
            throw ParquetReader.unsupported(file, "columns in other files");
        }
        this.file = file;
        this.window = window;
        this.chunk = chunk;
        this.codec = named;
        this.bodyStart = chunk.start();
    }

    /**
     * Moves to the next page. Some early writers left the dictionary's header out of the chunk's size, so only the count
     * of values marks the last page.
     */
    PageHeader next() throws IOException {
        long position = bodyStart + storedSize;
        for (long length = HEADER_BYTES; ; length *= 8) {
            int count = Math.toIntExact(Math.min(length, file.bytes() - position));
            int at = window.read(position, count);
            try {
                ThriftStruct header = new ThriftStruct(window.data(), at, at + count);
                return start(header, position + header.end() - at);
            } catch (ThriftStruct.Truncated longer) {
                if (count < length || length > chunk.bytes()) {
                    throw longer;
                }
            }
        }
    }

    private PageHeader start(ThriftStruct header, long body) throws IOException {
        bodyStart = body;
        size = header.integer(2);
        storedSize = header.integer(3);
        checksum = header.has(4) ? Integer.toUnsignedLong((int) header.number(4)) : -1;
        if (storedSize < 0
                || storedSize > Math.min(file.bytes(), chunk.bytes())
                || size < 0
                || size > Math.max(chunk.uncompressedBytes(), chunk.bytes())) {
            throw new IOException("a page is larger than its column");
        }
        return PageHeader.of(PageType.findByValue(header.integer(1)), header);
    }

    /** The size of the page's body once it is decompressed. */
    int size() {
        return size;
    }

    /** Reads and checks the page's body, and returns where it starts in the window. */
    int readBody() throws IOException {
        int at = window.read(bodyStart, storedSize);
        if (checksum >= 0) {
            CRC32 sum = new CRC32();
            sum.update(window.data(), at, storedSize);
            if (sum.getValue() != checksum) {
                throw new IOException("a page fails its checksum");
            }
        }
        return at;
    }

    /** Fills the start of {@code page} from the body at {@code at}, less the levels that its header says are plain. */
    void decompress(PageHeader header, int at, byte[] page) throws IOException {
        int levels = header.repetitionBytes() + header.definitionBytes();
        if (header.repetitionBytes() < 0
                || header.definitionBytes() < 0
                || levels < 0
                || levels > Math.min(size, storedSize)) {
            throw new IOException("a page is malformed");
        }
        PageCodecs.decompress(
                header.compressed() ? codec : CompressionCodec.UNCOMPRESSED,
                window.data(),
                at + levels,
                storedSize - levels,
                page,
                size - levels);
    }
}
