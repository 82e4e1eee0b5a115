package trotter.formats.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.format.Destination;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.formats.typed.TypedWriter;
import trotter.language.setting.Setting;

/**
 * One Parquet file of a STORE. A row group waits, as compressed pages, until it is large enough. Where memory is short
 * the pages wait on disk, and the columns make smaller pages and do without dictionaries.
 */
public final class ParquetPartWriter extends TypedWriter {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    /** Small pages end their row group once there are this many for each column, since each has its objects. */
    private static final int MOST_PAGES = 16;

    private static final int SPARE_PAGES = 1024;

    private final PageCompressor compressor;
    private final PageStore pages;
    private final PageStore metadata;
    private final RecordShredder records;
    private final FooterWriter footer;
    private final WriterMemory.Share storesShare = share(this::spill);
    private final WriterMemory.Share columnsShare = share(this::flushColumns);
    private final long groupBytes;
    private @Nullable OutputStream out;
    private long position;
    private long groupRows;

    private ParquetPartWriter(
            Destination destination, String name, PageCompressor compressor, BufferPool buffers, TaskContext task) {
        super(destination, name, new RowConformer(destination, destination.schema(), true, task), task);
        this.compressor = compressor;
        pages = new PageStore(buffers, task.spiller());
        metadata = new PageStore(buffers, task.spiller());
        footer = new FooterWriter(metadata);
        records = new RecordShredder(destination.schema(), new Decimals(task, destination.span()), compressor, pages);
        for (ColumnWriter column : records.columns()) {
            column.start(task.writerMemory().assuredBytes(), records.columns().size());
        }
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
        file.write(MAGIC);
        position = MAGIC.length;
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
        storesShare.hold(pages.heldBytes() + metadata.heldBytes());
        columnsShare.hold(records.heldBytes() + compressor.heldBytes());
    }

    @Override
    protected void end() throws IOException {
        OutputStream file = Objects.requireNonNull(out);
        endGroup();
        footer.writeTo(file, position, records.elements(), records.columns().size());
        file.write(MAGIC);
    }

    @Override
    protected void release() {
        pages.clear();
        metadata.clear();
    }

    private void spill() {
        pages.spill();
        metadata.spill();
    }

    private void flushColumns() throws IOException {
        long count = 0;
        for (ColumnWriter column : records.columns()) {
            count += column.pages() - MOST_PAGES;
        }
        if (count > SPARE_PAGES) {
            endGroup();
        }
        records.flush();
        compressor.release();
        spill();
    }

    private void endGroup() throws IOException {
        if (groupRows == 0) {
            return;
        }
        long start = position;
        List<ChunkWriter.Written> chunks = new ArrayList<>();
        for (ColumnWriter column : records.columns()) {
            ChunkWriter.Written written = column.endChunk(Objects.requireNonNull(out), position);
            position += written.chunk().getMeta_data().getTotal_compressed_size();
            chunks.add(written);
        }
        footer.addGroup(chunks, groupRows, start, position);
        pages.clear();
        groupRows = 0;
    }
}
