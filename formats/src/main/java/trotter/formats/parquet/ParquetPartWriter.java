package trotter.formats.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.format.Destination;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.formats.typed.TypedWriter;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** One Parquet file of a STORE, written by Parquet's own library. */
final class ParquetPartWriter extends TypedWriter {
    private final RowWriter rows;
    private final CompressionCodecName codec;
    private final long groupBytes;
    private @Nullable ParquetWriter<RowWriter.Row> writer;

    private ParquetPartWriter(
            Destination destination,
            String name,
            RowWriter rows,
            CompressionCodecName codec,
            long groupBytes,
            TaskContext task) {
        super(destination, name, new RowConformer(destination, destination.schema(), true, task));
        this.rows = rows;
        this.codec = codec;
        this.groupBytes = groupBytes;
    }

    static BatchWriter open(Destination destination, String part, TaskContext task) {
        Settings settings = task.settings();
        String chosen = settings.text(Setting.PARQUET_CODEC).strip().toLowerCase(Locale.ROOT);
        CompressionCodecName codec = switch (chosen) {
            case "", "snappy" -> CompressionCodecName.SNAPPY;
            case "uncompressed" -> CompressionCodecName.UNCOMPRESSED;
            case "gzip" -> CompressionCodecName.GZIP;
            case "zstd" -> CompressionCodecName.ZSTD;
            case "lz4_raw" -> CompressionCodecName.LZ4_RAW;
            default -> throw settings.invalid(Setting.PARQUET_CODEC, "snappy, gzip, zstd, lz4_raw or uncompressed");
        };
        RowWriter rows = new RowWriter(destination.schema(), new Decimals(task, destination.span()));
        return new ParquetPartWriter(
                destination,
                part + (chosen.isEmpty() ? "" : codec.getExtension()) + ".parquet",
                rows,
                codec,
                settings.number(Setting.PARQUET_GROUP_BYTES),
                task);
    }

    @Override
    protected void start(OutputStream out) throws IOException {
        writer = new Builder(new StreamFile(out), rows)
                .withConf(new PlainParquetConfiguration())
                .withCompressionCodec(codec)
                .withCodecFactory(new Codecs())
                .withRowGroupSize(groupBytes)
                .build();
    }

    @Override
    protected void append(Batch conforming) throws IOException {
        for (int row = 0; row < conforming.size(); row++) {
            Objects.requireNonNull(writer).write(new RowWriter.Row(conforming, row));
        }
    }

    @Override
    protected void end() throws IOException {
        Objects.requireNonNull(writer).close();
    }

    private static final class Builder extends ParquetWriter.Builder<RowWriter.Row, Builder> {
        private final RowWriter rows;

        Builder(OutputFile file, RowWriter rows) {
            super(file);
            this.rows = rows;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract.
        protected WriteSupport<RowWriter.Row> getWriteSupport(Configuration unused) {
            return rows;
        }

        @Override
        protected WriteSupport<RowWriter.Row> getWriteSupport(ParquetConfiguration unused) {
            return rows;
        }
    }

    private static final class StreamFile extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        StreamFile(OutputStream out) {
            this.out = out;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] data, int from, int length) throws IOException {
            out.write(data, from, length);
            position += length;
        }
    }
    /** The library's own codecs start Hadoop's configuration, which takes longer than a small job. */
    private static final class Codecs implements CompressionCodecFactory {
        @Override
        public BytesInputCompressor getCompressor(CompressionCodecName codec) {
            return new PageCompressor(codec);
        }

        @Override
        public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
            throw new UnsupportedOperationException("a writer reads no pages");
        }

        @Override
        public void release() {}
    }

    private record PageCompressor(CompressionCodecName codec) implements CompressionCodecFactory.BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput input) throws IOException {
            if (codec == CompressionCodecName.UNCOMPRESSED) {
                return input;
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) input.size());
            try (OutputStream out = codec == CompressionCodecName.GZIP ? new GZIPOutputStream(bytes) : bytes) {
                input.writeAllTo(out);
            }
            return switch (codec) {
                case SNAPPY -> compress(new SnappyCompressor(), bytes.toByteArray());
                case LZ4_RAW -> compress(new Lz4Compressor(), bytes.toByteArray());
                case ZSTD -> BytesInput.from(Zstd.compress(bytes.toByteArray()));
                default -> BytesInput.from(bytes.toByteArray());
            };
        }

        private static BytesInput compress(Compressor compressor, byte[] page) {
            byte[] stored = new byte[compressor.maxCompressedLength(page.length)];
            return BytesInput.from(stored, 0, compressor.compress(page, 0, page.length, stored, 0, stored.length));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return codec;
        }

        @Override
        public void release() {}
    }
}
