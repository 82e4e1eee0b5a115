package trotter.formats.parquet.write;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.format.Destination;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.formats.typed.TypedWriter;
import trotter.language.setting.Setting;

/** One Parquet file of a STORE. A row group waits in memory, as compressed pages, until it is large enough. */
public final class ParquetPartWriter extends TypedWriter {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    /** Parquet's library trusts the statistics of text only if this has the form that it knows. */
    private static final String CREATED_BY = "trotter version 1.0.0";

    private final PageStore store;
    private final RecordShredder records;
    private final long groupBytes;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<ChunkWriter.Written> chunks = new ArrayList<>();
    private @Nullable OutputStream out;
    private long position;
    private long groupRows;
    private long rows;

    private ParquetPartWriter(
            Destination destination, String name, PageCompressor compressor, BufferPool buffers, TaskContext task) {
        super(destination, name, new RowConformer(destination, destination.schema(), true, task));
        store = new PageStore(buffers);
        records = new RecordShredder(destination.schema(), new Decimals(task, destination.span()), compressor, store);
        groupBytes = task.settings().number(Setting.PARQUET_GROUP_BYTES);
    }

    public static BatchWriter open(Destination destination, String part, BufferPool buffers, TaskContext task) {
        PageCompressor compressor = new PageCompressor(task.settings());
        return new ParquetPartWriter(
                destination, part + compressor.extension() + ".parquet", compressor, buffers, task);
    }

    @Override
    protected void start(OutputStream file) throws IOException {
        out = file;
        put(MAGIC);
    }

    @Override
    protected void append(Batch conforming) throws IOException {
        records.write(conforming);
        groupRows += conforming.size();
        long bytes = 0;
        for (ColumnWriter column : records.columns()) {
            bytes += column.bytes();
        }
        if (bytes >= groupBytes) {
            endGroup();
        }
    }

    @Override
    protected void end() throws IOException {
        endGroup();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (ChunkWriter.Written written : chunks) {
            if (written.statistics() != null) {
                int from = bytes.size();
                Util.writeColumnIndex(written.statistics(), bytes);
                written.chunk().setColumn_index_offset(position + from).setColumn_index_length(bytes.size() - from);
            }
        }
        for (ChunkWriter.Written written : chunks) {
            int from = bytes.size();
            Util.writeOffsetIndex(written.locations(), bytes);
            written.chunk().setOffset_index_offset(position + from).setOffset_index_length(bytes.size() - from);
        }
        int from = bytes.size();
        Util.writeFileMetaData(
                new FileMetaData(1, records.elements(), rows, groups)
                        .setCreated_by(CREATED_BY)
                        .setColumn_orders(Collections.nCopies(
                                records.columns().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
                bytes);
        put(bytes.toByteArray());
        put(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size() - from)
                .array());
        put(MAGIC);
    }

    private void endGroup() throws IOException {
        if (groupRows == 0) {
            return;
        }
        long start = position;
        long uncompressed = 0;
        List<ColumnChunk> columns = new ArrayList<>();
        for (ColumnWriter column : records.columns()) {
            ChunkWriter.Written written = column.endChunk(Objects.requireNonNull(out), position);
            position += written.chunk().getMeta_data().getTotal_compressed_size();
            uncompressed += written.chunk().getMeta_data().getTotal_uncompressed_size();
            columns.add(written.chunk());
            chunks.add(written);
        }
        groups.add(new RowGroup(columns, uncompressed, groupRows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
        store.clear();
        rows += groupRows;
        groupRows = 0;
    }

    private void put(byte[] bytes) throws IOException {
        Objects.requireNonNull(out).write(bytes);
        position += bytes.length;
    }
}
