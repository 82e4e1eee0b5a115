package trotter.formats.parquet.write;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * The page indexes and the footer that end a file. What it knows of each row group waits encoded, since as objects that
 * takes about a kilobyte for each column.
 */
final class FooterWriter {
    /** Parquet's library trusts the statistics of text only if this has the form that it knows. */
    private static final String CREATED_BY = "trotter version 1.0.0";

    /** A row group's indexes, and then its description, which lie in the store. */
    private record Encoded(long start, int indexBytes, int descriptionBytes) {}

    private final PageStore store;
    private final List<Encoded> groups = new ArrayList<>();
    private long rows;

    /** The descriptions place each index from the start of the first. */
    private long indexBytes;

    FooterWriter(PageStore store) {
        this.store = store;
    }

    void addGroup(List<ChunkWriter.Written> chunks, long groupRows, long start, long end) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (ChunkWriter.Written written : chunks) {
            if (written.statistics() != null) {
                int from = bytes.size();
                Util.writeColumnIndex(written.statistics(), bytes);
                written.chunk().setColumn_index_offset(indexBytes + from).setColumn_index_length(bytes.size() - from);
            }
        }
        List<ColumnChunk> columns = new ArrayList<>();
        long uncompressed = 0;
        for (ChunkWriter.Written written : chunks) {
            int from = bytes.size();
            Util.writeOffsetIndex(written.locations(), bytes);
            columns.add(written.chunk()
                    .setOffset_index_offset(indexBytes + from)
                    .setOffset_index_length(bytes.size() - from));
            uncompressed += written.chunk().getMeta_data().getTotal_uncompressed_size();
        }
        int indexes = bytes.size();
        RowGroup group = new RowGroup(columns, uncompressed, groupRows)
                .setFile_offset(start)
                .setTotal_compressed_size(end - start);
        // The library encodes a row group only inside a footer.
        Util.writeFileMetaData(new FileMetaData(1, List.of(), groupRows, List.of(group)), bytes);
        groups.add(new Encoded(store.size(), indexes, bytes.size() - indexes));
        store.add(bytes.toByteArray());
        indexBytes += indexes;
        rows += groupRows;
    }

    /** Writes everything from a position in the file up to its last four bytes. */
    void writeTo(OutputStream out, long position, List<SchemaElement> schema, int columns) throws IOException {
        for (Encoded group : groups) {
            store.writeTo(out, group.start, group.indexBytes);
        }
        List<RowGroup> described = new AbstractList<>() {
            @Override
            public RowGroup get(int index) {
                return description(groups.get(index), position);
            }

            @Override
            public int size() {
                return groups.size();
            }
        };
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, described)
                        .setCreated_by(CREATED_BY)
                        .setColumn_orders(Collections.nCopies(columns, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
                footer);
        footer.writeTo(out);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
    }

    private RowGroup description(Encoded encoded, long firstIndex) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            store.writeTo(bytes, encoded.start + encoded.indexBytes, encoded.descriptionBytes);
            RowGroup group = Util.readFileMetaData(new ByteArrayInputStream(bytes.toByteArray()))
                    .getRow_groups()
                    .get(0);
            for (ColumnChunk chunk : group.getColumns()) {
                chunk.setOffset_index_offset(firstIndex + chunk.getOffset_index_offset());
                if (chunk.isSetColumn_index_offset()) {
                    chunk.setColumn_index_offset(firstIndex + chunk.getColumn_index_offset());
                }
            }
            return group;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
