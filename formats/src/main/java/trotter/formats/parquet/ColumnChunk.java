package trotter.formats.parquet;

import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.FileWindow;

/** What the footer says of one column in one row group. */
final class ColumnChunk {
    /**
     * What a chunk or a page records of its values.
     *
     * @param nulls negative if the count is not recorded
     */
    record Statistics(byte @Nullable [] least, byte @Nullable [] greatest, long nulls) {
        static final Statistics NONE = new Statistics(null, null, -1);
    }

    private final ThriftStruct chunk;
    private final ThriftStruct metadata;

    ColumnChunk(ThriftStruct chunk) {
        this.chunk = chunk;
        this.metadata = chunk.struct(3);
    }

    boolean isInOtherFile() {
        return chunk.has(1);
    }

    /** Null if it is of a later version of the format. */
    @Nullable
    CompressionCodec codec() {
        return CompressionCodec.findByValue(metadata.integer(4));
    }

    /** How many values the pages have, counting nulls. */
    long entries() {
        return metadata.number(5);
    }

    long uncompressedBytes() {
        return metadata.number(6);
    }

    long bytes() {
        return metadata.number(7);
    }

    long start() {
        long data = metadata.number(9);
        long dictionary = metadata.number(11, 0);
        return dictionary > 0 && dictionary < data ? dictionary : data;
    }

    Statistics statistics() {
        if (!metadata.has(12)) {
            return Statistics.NONE;
        }
        ThriftStruct statistics = metadata.struct(12);
        return new Statistics(statistics.bytes(6), statistics.bytes(5), statistics.number(3, -1));
    }

    /** Whether any page has values that start as the one before does, and so take more room than the page. */
    boolean sharesPrefixes() {
        for (long encoding : metadata.numbers(2)) {
            if (encoding == Encoding.DELTA_BYTE_ARRAY.getValue()) {
                return true;
            }
        }
        return false;
    }

    /** Zero if the writer did not count them. */
    long dataPages() {
        long pages = 0;
        for (ThriftStruct encoding : metadata.structs(13)) {
            pages += encoding.number(1) == PageType.DICTIONARY_PAGE.getValue() ? 0 : encoding.number(3);
        }
        return pages;
    }

    /** The statistics of each page, or null if the file has none. */
    @Nullable
    PageIndex pageIndex(FileWindow file) throws IOException {
        return chunk.has(4) && chunk.has(6)
                ? PageIndex.of(
                        ThriftStruct.read(file, chunk.number(4), chunk.integer(5)),
                        ThriftStruct.read(file, chunk.number(6), chunk.integer(7)))
                : null;
    }
}
