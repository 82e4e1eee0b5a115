package trotter.formats.orc;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.util.StreamWrapperFileSystem;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.file.BulkStreams;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.Hints;
import trotter.formats.typed.Scan;
import trotter.formats.typed.TypedFile;
import trotter.language.type.Schema;

/** The stripes that start in a piece of an ORC file. Stripes and row groups are skipped where the hints allow. */
final class OrcStripes implements TypedFile {
    /** Marks a file whose timestamps are moments written as UTC, since a local time may name two. */
    static final String UTC_TIMESTAMPS = "trotter.timestamps.utc";
    /** The library wants a path, though it is given the open file. */
    static final String ANY_PATH = "part";

    private final SeekableByteChannel channel;
    private final FilePiece piece;
    private final Reader reader;
    private final TypeDescription type;
    private final Schema schema;
    private @Nullable Cursor cursor;

    private OrcStripes(SeekableByteChannel channel, FilePiece piece) throws IOException {
        this.channel = channel;
        this.piece = piece;
        Configuration configuration = configuration();
        Path path = new Path(ANY_PATH);
        long length = piece.file().bytes();
        reader = OrcFile.createReader(
                path,
                OrcFile.readerOptions(configuration)
                        .maxLength(length)
                        .useUTCTimestamp(true)
                        .convertToProlepticGregorian(true)
                        .filesystem(new StreamWrapperFileSystem(
                                new FSDataInputStream(new Input(channel)), path, length, configuration)));
        // Of the writers that name no calendar, only Java's counts early days in the Julian one.
        OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
                configuration,
                reader.getWriterVersion().getWriterImplementation() != OrcFile.WriterImplementation.ORC_JAVA);
        type = reader.getSchema();
        if (type.getCategory() != TypeDescription.Category.STRUCT) {
            throw new IOException("its rows are not structs");
        }
        if (reader.getStripes().stream()
                        .mapToLong(StripeInformation::getNumberOfRows)
                        .sum()
                != reader.getNumberOfRows()) {
            throw new IOException("its stripes do not add up to its count of rows");
        }
        schema = OrcColumns.fieldsOf(type);
    }

    static TypedFile open(FilePiece piece) throws IOException {
        return TypedFile.open(piece.file(), channel -> new OrcStripes(channel, piece));
    }
    /** Without Hadoop's default files, which take long to parse. */
    static Configuration configuration() {
        return new Configuration(false);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void start(Scan scan) throws IOException {
        cursor = new Cursor(scan);
    }

    @Override
    public @Nullable Batch next() throws IOException {
        return Objects.requireNonNull(cursor).next();
    }

    @Override
    public void close() throws IOException {
        try (channel;
                reader) {
            if (cursor != null) {
                cursor.endStripe();
            }
        }
    }

    private final class Cursor {
        private final Scan scan;
        private final OrcColumns columns;
        private final boolean[] included = new boolean[type.getMaximumId() + 1];
        private final VectorizedRowBatch batch;
        private final List<StripeStatistics> statistics;
        private int stripe = -1;
        private long firstRow;
        private long stripeRows;
        private long row;
        private BitSet skippedGroups = new BitSet();
        private @Nullable RecordReader rows;

        Cursor(Scan scan) throws IOException {
            this.scan = scan;
            columns = new OrcColumns(scan, reader.hasMetadataValue(UTC_TIMESTAMPS));
            included[0] = true;
            for (int i = 0; i < schema.size(); i++) {
                TypeDescription field = type.getChildren().get(i);
                Arrays.fill(
                        included,
                        field.getId(),
                        field.getMaximumId() + 1,
                        scan.needs().includes(i));
            }
            batch = type.createRowBatch(scan.task().batchRows());
            statistics = scan.hints().isEmpty() ? List.of() : reader.getStripeStatistics();
        }

        @Nullable
        Batch next() throws IOException {
            while (true) {
                if (rows == null && !nextStripe()) {
                    return null;
                }
                RecordReader current = Objects.requireNonNull(rows);
                long stride = Math.max(1, reader.getRowIndexStride());
                long wanted = skippedGroups.isEmpty()
                        ? row
                        : Math.max(row, skippedGroups.nextClearBit((int) (row / stride)) * stride);
                if (wanted >= stripeRows) {
                    endStripe();
                    continue;
                }
                if (wanted > row) {
                    current.seekToRow(firstRow + wanted);
                }
                if (!current.nextBatch(batch)) {
                    throw new EOFException("a stripe has too few rows");
                }
                row = wanted + batch.size;
                return columns.rows(type, batch.cols, batch.size, scan.needs());
            }
        }

        void endStripe() throws IOException {
            if (rows != null) {
                rows.close();
                rows = null;
            }
        }

        private boolean nextStripe() throws IOException {
            while (++stripe < reader.getStripes().size()) {
                StripeInformation place = reader.getStripes().get(stripe);
                firstRow += stripeRows;
                stripeRows = place.getNumberOfRows();
                if (place.getOffset() < 0 || place.getOffset() >= piece.file().bytes()) {
                    throw new IOException("a stripe lies outside it");
                }
                if (place.getOffset() >= piece.start()
                        && place.getOffset() < piece.end()
                        && stripeRows > 0
                        && (stripe >= statistics.size()
                                || mayMatch(id -> statistics.get(stripe).getColumnStatistics()[id]))) {
                    rows = reader.rows(
                            reader.options().range(place.getOffset(), 1).include(included));
                    row = 0;
                    skippedGroups = scan.hints().isEmpty() || reader.getRowIndexStride() <= 0
                            ? new BitSet()
                            : groupsToSkip((RecordReaderImpl) rows);
                    return true;
                }
            }
            return false;
        }

        private BitSet groupsToSkip(RecordReaderImpl current) throws IOException {
            OrcProto.RowIndex[] index = current.readRowIndex(0, included, null).getRowGroupIndex();
            BitSet skipped = new BitSet();
            for (int i = 0; (long) i * reader.getRowIndexStride() < stripeRows; i++) {
                int group = i;
                skipped.set(
                        group,
                        !mayMatch(id -> index[id] == null
                                ? null
                                : ColumnStatisticsImpl.deserialize(
                                        type.findSubtype(id),
                                        index[id].getEntry(group).getStatistics(),
                                        reader.writerUsedProlepticGregorian(),
                                        true)));
            }
            return skipped;
        }

        private boolean mayMatch(IntFunction<@Nullable ColumnStatistics> byId) {
            // The first writers ordered text wrongly, and did not say whether a column has nulls.
            return reader.getWriterVersion() == OrcFile.WriterVersion.ORIGINAL
                    || scan.hints().mayMatch(column -> {
                        TypeDescription field = type.getChildren().get(column);
                        ColumnStatistics known = byId.apply(field.getId());
                        return known == null
                                ? Hints.Range.UNKNOWN
                                : OrcStatistics.range(field, known, reader.getWriterVersion());
                    });
        }
    }
    /** The library closes its file after each stripe, so closing this leaves the channel open. */
    private static final class Input extends FSInputStream {
        private final SeekableByteChannel channel;

        Input(SeekableByteChannel channel) {
            this.channel = channel;
        }

        @Override
        public void seek(long position) throws IOException {
            channel.position(position);
        }

        @Override
        public long getPos() throws IOException {
            return channel.position();
        }

        @Override
        public boolean seekToNewSource(long position) {
            return false;
        }

        @Override
        public int read() throws IOException {
            return BulkStreams.readOne(this);
        }

        @Override
        public int read(byte[] target, int from, int length) throws IOException {
            return channel.read(ByteBuffer.wrap(target, from, length));
        }
    }
}
