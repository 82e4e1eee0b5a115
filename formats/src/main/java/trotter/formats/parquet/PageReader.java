package trotter.formats.parquet;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import trotter.formats.file.DataFile;
import trotter.language.source.ScriptException;

/** The pages of one column in one row group, checked and decompressed one at a time. */
final class PageReader {
    private final DataFile file;
    private final ColumnMetaData chunk;
    private final PageCodecs codecs;
    private final InputStream in;

    PageReader(SeekableByteChannel channel, DataFile file, ColumnChunk column, PageCodecs codecs) {
        this.file = file;
        this.chunk = column.getMeta_data();
        this.codecs = codecs;
        if (!PageCodecs.supports(chunk.getCodec())) {
            throw unsupported(chunk.getCodec() + " compression");
        }
        if (column.isSetFile_path()) {
            throw unsupported("columns in other files");
        }
        // Some early writers left the dictionary's header out of the size, so the count of values marks the end.
        in = new BufferedInputStream(new FileRange(channel, start(chunk), file.bytes() - start(chunk)), 1 << 10);
    }

    static long start(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        return dictionary > 0 && dictionary < chunk.getData_page_offset() ? dictionary : chunk.getData_page_offset();
    }
    /** How many values the pages have, counting nulls. */
    long entries() {
        return chunk.getNum_values();
    }

    ScriptException unsupported(String feature) {
        return ParquetReader.unsupported(file, feature);
    }

    PageHeader nextHeader() throws IOException {
        PageHeader header = Util.readPageHeader(in);
        if (header.getCompressed_page_size() < 0
                || header.getCompressed_page_size() > Math.min(file.bytes(), chunk.getTotal_compressed_size())
                || header.getUncompressed_page_size() < 0
                || header.getUncompressed_page_size()
                        > Math.max(chunk.getTotal_uncompressed_size(), chunk.getTotal_compressed_size())) {
            throw new IOException("a page is larger than its column");
        }
        return header;
    }
    /** The page that follows the header, with a word of room after its end. It is in {@code spare} if that is long enough. */
    byte[] body(PageHeader header, byte[] spare) throws IOException {
        int length = header.getCompressed_page_size();
        byte[] stored = codecs.buffer(length);
        if (in.readNBytes(stored, 0, length) < length) {
            throw new EOFException();
        }
        if (header.isSetCrc()) {
            CRC32 sum = new CRC32();
            sum.update(stored, 0, length);
            if ((int) sum.getValue() != header.getCrc()) {
                throw new IOException("a page fails its checksum");
            }
        }
        int size = header.getUncompressed_page_size();
        byte[] page = spare.length - Long.BYTES >= size ? spare : new byte[size + Long.BYTES];
        DataPageHeaderV2 second = header.getData_page_header_v2();
        int levels = second == null
                ? 0
                : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
        System.arraycopy(stored, 0, page, 0, levels);
        codecs.decompress(
                second == null || second.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED,
                levels,
                length - levels,
                page,
                levels,
                size - levels);
        return page;
    }
}
