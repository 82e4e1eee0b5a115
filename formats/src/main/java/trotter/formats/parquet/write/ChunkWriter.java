package trotter.formats.parquet.write;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Holds the pages of one column until its row group ends, and then writes and describes them. */
final class ChunkWriter {
    /** @param statistics null if some page has values but no bounds */
    record Written(
            ColumnChunk chunk,
            OffsetIndex locations,
            @Nullable ColumnIndex statistics) {}

    /** A header and a body, which lie in the store. */
    private record Page(long start, int bytes, int uncompressedBytes) {}

    private record DataPage(Page page, Encoding encoding, int rows, int entries, int nulls, Bounds bounds) {}

    private final StoredType stored;
    private final Type type;
    private final List<String> path;
    private final PageCompressor compressor;
    private final PageStore store;
    private final List<DataPage> pages = new ArrayList<>();
    private @Nullable Page dictionary;
    private long bytes;

    ChunkWriter(StoredType stored, List<String> path, PageCompressor compressor, PageStore store) {
        this.stored = stored;
        this.type = stored.physical();
        this.path = path;
        this.compressor = compressor;
        this.store = store;
    }

    long bytes() {
        return bytes;
    }

    int pages() {
        return pages.size();
    }

    void addPage(PageBuffer body, Encoding encoding, int rows, int entries, int nulls, Bounds bounds)
            throws IOException {
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
        pages.add(new DataPage(page(header, body), encoding, rows, entries, nulls, bounds));
    }

    void setDictionary(PageBuffer body, int entries) throws IOException {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN_DICTIONARY));
        dictionary = page(header, body);
    }

    /** Writes the pages at a position in the file, and is then ready for the next row group. */
    Written writeTo(OutputStream out, long position) throws IOException {
        ColumnMetaData metadata = new ColumnMetaData()
                .setType(type)
                .setPath_in_schema(path)
                .setCodec(compressor.codec())
                .setTotal_compressed_size(bytes)
                .setStatistics(statistics());
        long at = position;
        if (dictionary != null) {
            metadata.setDictionary_page_offset(at);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1));
            at += write(dictionary, out, metadata);
        }
        metadata.setData_page_offset(at);
        OffsetIndex locations = new OffsetIndex();
        long row = 0;
        for (DataPage data : pages) {
            locations.addToPage_locations(new PageLocation(at, data.page.bytes(), row));
            at += write(data.page, out, metadata);
            row += data.rows;
            metadata.setNum_values(metadata.getNum_values() + data.entries);
        }
        metadata.addToEncodings(Encoding.RLE);
        for (Encoding encoding : List.of(Encoding.PLAIN_DICTIONARY, Encoding.PLAIN)) {
            int count = (int)
                    pages.stream().filter(data -> data.encoding == encoding).count();
            if (count > 0) {
                metadata.addToEncodings(encoding);
                metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count));
            }
        }
        Written written = new Written(new ColumnChunk(0).setMeta_data(metadata), locations, pageStatistics());
        pages.clear();
        dictionary = null;
        bytes = 0;
        return written;
    }

    private Page page(PageHeader header, PageBuffer body) throws IOException {
        byte[] compressed = compressor.compress(body.data(), body.size());
        CRC32 sum = new CRC32();
        sum.update(compressed);
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(compressed.length)
                .setCrc((int) sum.getValue());
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writePageHeader(header, encoded);
        Page page = new Page(store.size(), encoded.size() + compressed.length, encoded.size() + body.size());
        store.add(encoded.toByteArray());
        store.add(compressed);
        bytes += page.bytes();
        return page;
    }

    private int write(Page page, OutputStream out, ColumnMetaData metadata) throws IOException {
        store.writeTo(out, page.start, page.bytes);
        metadata.setTotal_uncompressed_size(metadata.getTotal_uncompressed_size() + page.uncompressedBytes);
        return page.bytes();
    }

    private Statistics statistics() {
        Bounds all = new Bounds(stored);
        long nulls = 0;
        for (DataPage data : pages) {
            all.add(data.bounds);
            nulls += data.nulls;
        }
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (all.areKnown()) {
            statistics.setMin_value(all.least()).setMax_value(all.greatest());
            statistics.setIs_min_value_exact(all.areExact()).setIs_max_value_exact(all.areExact());
            // Readers from before 2018 know only these fields, and compare their bytes as signed.
            if (stored.order() == StoredType.Order.SIGNED && type != Type.FIXED_LEN_BYTE_ARRAY) {
                statistics.setMin(all.least()).setMax(all.greatest());
            }
        }
        return statistics;
    }

    private @Nullable ColumnIndex pageStatistics() {
        ColumnIndex index = new ColumnIndex().setBoundary_order(BoundaryOrder.UNORDERED);
        for (DataPage data : pages) {
            boolean onlyNulls = data.nulls == data.entries;
            if (!onlyNulls && !data.bounds.areKnown()) {
                return null;
            }
            index.addToNull_pages(onlyNulls);
            index.addToNull_counts(data.nulls);
            index.addToMin_values(ByteBuffer.wrap(onlyNulls ? new byte[0] : data.bounds.least()));
            index.addToMax_values(ByteBuffer.wrap(onlyNulls ? new byte[0] : data.bounds.greatest()));
        }
        return index;
    }
}
