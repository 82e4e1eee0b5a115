package trotter.formats.orc;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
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
import org.apache.orc.DataReader;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.DataReaderProperties;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.RecordReaderUtils;
import org.apache.orc.util.StreamWrapperFileSystem;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.file.BulkStreams;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.TypedReader;
import trotter.formats.typed.WorkingMemory;
import trotter.language.type.Schema;

/**
 * The stripes that start in a piece of an ORC file. Stripes and row groups are skipped where their statistics rule out
 * the LOAD's predicates.
 */
final class OrcReader implements TypedReader {
    /** Marks a file whose timestamps are moments, which stay the same when they are loaded in another zone. */
    static final String MOMENTS = "trotter.timestamps.moments";
    /** The same mark in the files of format version 1, whose writer's zone is always UTC. */
    private static final String UTC_MOMENTS = "trotter.timestamps.utc";
    /** The library wants a path, though it is given the open file. */
    static final String ANY_PATH = "part";

    private final SeekableByteChannel channel;
    private final FilePiece piece;
    private final StreamWrapperFileSystem files;
    private final Reader reader;
    private final TypeDescription type;
    private final Schema schema;
    private @Nullable Cursor cursor;

    private OrcReader(SeekableByteChannel channel, FilePiece piece) throws IOException {
        this.channel = channel;
        this.piece = piece;
        Configuration configuration = configuration();
        Path path = new Path(ANY_PATH);
        long length = piece.file().bytes();
        files = new StreamWrapperFileSystem(new FSDataInputStream(new Input(channel)), path, length, configuration);
        OrcFile.ReaderOptions options = OrcFile.readerOptions(configuration)
                .maxLength(length)
                .useUTCTimestamp(true)
                .filesystem(files);
        reader = OrcFile.createReader(path, options);
        // Of the writers that name no calendar, only Java's counts early days in the Julian one.
        OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
                configuration,
                reader.getWriterVersion().getWriterImplementation() != OrcFile.WriterImplementation.ORC_JAVA);
        // Stop the library from converting calendars. It would need the writer's real zone, which it is not given.
        options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
        type = reader.getSchema();
        if (type.getCategory() != TypeDescription.Category.STRUCT) {
            throw new IOException("its rows are not structs");
        }
        long rows = reader.getStripes().stream()
                .mapToLong(StripeInformation::getNumberOfRows)
                .sum();
        // Some writers get the total wrong. The statistics show whether the total or a stripe's count is the wrong one.
        OrcProto.Footer footer = reader.getFileTail().getFooter();
        if (footer.hasNumberOfRows()
                && rows != footer.getNumberOfRows()
                && (footer.getStatisticsCount() == 0
                        || rows != footer.getStatistics(0).getNumberOfValues())) {
            throw new IOException("its stripes do not add up to its count of rows");
        }
        schema = OrcTypes.fieldsOf(type, hasMoments());
    }

    private boolean hasMoments() {
        return reader.hasMetadataValue(MOMENTS) || reader.hasMetadataValue(UTC_MOMENTS);
    }

    static TypedReader open(FilePiece piece) throws IOException {
        return TypedReader.open(piece.file(), channel -> new OrcReader(channel, piece));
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
    public void start(FileScan scan) throws IOException {
        cursor = new Cursor(scan);
    }

    @Override
    public @Nullable Batch next() throws IOException {
        return Objects.requireNonNull(cursor).next();
    }

    @Override
    public List<Part> parts() {
        return Objects.requireNonNull(cursor).parts();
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
        private final FileScan scan;
        private final boolean[] included = new boolean[type.getMaximumId() + 1];
        private final VectorizedRowBatch batch;
        private final List<StripeStatistics> statistics;
        private final WorkingMemory working;

        /** The statistics of the stripe's row groups, for each column; null unless all that are read have them. */
        private OrcProto.RowIndex @Nullable [] index;

        private int stripe = -1;
        private long firstRow;
        private long stripeRows;
        private long row;

        /** The row group whose batches have {@link #groupBatchRows} rows. */
        private int sizedGroup;

        private int groupBatchRows;
        private BitSet skippedGroups = new BitSet();
        private @Nullable RecordReader rows;
        private @Nullable OrcColumns columns;

        Cursor(FileScan scan) throws IOException {
            this.scan = scan;
            included[0] = true;
            for (int i = 0; i < schema.size(); i++) {
                TypeDescription field = type.getChildren().get(i);
                Arrays.fill(
                        included,
                        field.getId(),
                        field.getMaximumId() + 1,
                        scan.requiredColumns().includes(i));
            }
            batch = type.createRowBatch(1);
            working = new WorkingMemory(scan.task().spiller());
            statistics = scan.predicates().isEmpty() ? List.of() : reader.getStripeStatistics();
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
                // The library reads as many rows as this array has room for.
                int count = batchRows(wanted);
                batch.selected = batch.selected.length == count ? batch.selected : new int[count];
                if (!current.nextBatch(batch)) {
                    throw new EOFException("a stripe has too few rows");
                }
                row = wanted + batch.size;
                return Objects.requireNonNull(columns).rows(type, batch.cols, batch.size, scan.requiredColumns());
            }
        }

        /** How many rows from this one on make a batch, going by their row group, or else by the file. */
        private int batchRows(long first) {
            int most = scan.task().batchRows();
            if (index == null) {
                return OrcReaderSizes.fittingRows(
                        this::fileStatistics, included, reader.getNumberOfRows(), most, scan.batchBytes());
            }
            int group = (int) (first / reader.getRowIndexStride());
            if (group != sizedGroup) {
                sizedGroup = group;
                groupBatchRows = OrcReaderSizes.fittingRows(
                        id -> groupStatistics(group, id), included, groupRows(group), most, scan.batchBytes());
            }
            return (int) Math.min(groupBatchRows, (long) group * reader.getRowIndexStride() + groupRows(group) - first);
        }

        void endStripe() throws IOException {
            working.release();
            if (rows != null) {
                rows.close();
                rows = null;
            }
        }

        List<Part> parts() {
            List<Part> parts = new ArrayList<>();
            while (++stripe < reader.getStripes().size()) {
                StripeInformation place = reader.getStripes().get(stripe);
                if (isWanted(place)) {
                    parts.add(new Part(
                            new FilePiece(piece.file(), place.getOffset(), piece.end()), place.getNumberOfRows()));
                }
            }
            return parts;
        }

        /** Whether the current stripe is in the piece and may have rows that match. */
        private boolean isWanted(StripeInformation place) {
            return place.getOffset() >= piece.start()
                    && place.getOffset() < piece.end()
                    && place.getNumberOfRows() > 0
                    && (statistics.size() != reader.getStripes().size()
                            || mayMatch(this::stripeStatistics, place.getNumberOfRows()));
        }

        private boolean nextStripe() throws IOException {
            while (++stripe < reader.getStripes().size()) {
                StripeInformation place = reader.getStripes().get(stripe);
                firstRow += stripeRows;
                stripeRows = place.getNumberOfRows();
                if (place.getOffset() < 0 || place.getOffset() >= piece.file().bytes()) {
                    throw new IOException("a stripe lies outside it");
                }
                if (isWanted(place)) {
                    reserve(place);
                    WriterZone zone = new WriterZone(dataReader());
                    rows = reader.rows(reader.options()
                            .range(place.getOffset(), 1)
                            .include(included)
                            .dataReader(zone));
                    columns = new OrcColumns(scan, zone, hasMoments(), !reader.writerUsedProlepticGregorian());
                    row = 0;
                    sizedGroup = -1;
                    index = readIndex((RecordReaderImpl) rows);
                    skippedGroups = groupsToSkip();
                    return true;
                }
            }
            return false;
        }

        private void reserve(StripeInformation place) throws IOException {
            try (DataReader file = dataReader()) {
                working.await(OrcReaderSizes.ofStripe(
                        file.readStripeFooter(place), this::fileStatistics, included, reader.getCompressionSize()));
            }
        }

        private DataReader dataReader() {
            return RecordReaderUtils.createDefaultDataReader(DataReaderProperties.builder()
                    .withCompression(InStream.options()
                            .withCodec(OrcCodecPool.getCodec(reader.getCompressionKind()))
                            .withBufferSize(reader.getCompressionSize()))
                    .withFileSystem(files)
                    .withPath(new Path(ANY_PATH))
                    .build());
        }

        private OrcProto.ColumnStatistics fileStatistics(int id) {
            OrcProto.Footer footer = reader.getFileTail().getFooter();
            return id < footer.getStatisticsCount()
                    ? footer.getStatistics(id)
                    : OrcProto.ColumnStatistics.getDefaultInstance();
        }

        private OrcProto.ColumnStatistics stripeStatistics(int id) {
            try {
                return statistics.get(stripe).getColumn(id);
            } catch (IndexOutOfBoundsException leftOut) {
                return OrcProto.ColumnStatistics.getDefaultInstance();
            }
        }

        private OrcProto.RowIndex @Nullable [] readIndex(RecordReaderImpl current) throws IOException {
            if (reader.getRowIndexStride() <= 0) {
                return null;
            }
            OrcProto.RowIndex[] read = current.readRowIndex(0, included, null).getRowGroupIndex();
            // To skip, the library needs the place of each group in every column that it reads.
            for (int id = 1; id < included.length; id++) {
                if (included[id] && (read[id] == null || read[id].getEntryCount() != groupCount())) {
                    return null;
                }
            }
            return read;
        }

        private int groupCount() {
            return Math.toIntExact((stripeRows - 1) / reader.getRowIndexStride() + 1);
        }

        private long groupRows(int group) {
            return Math.min(reader.getRowIndexStride(), stripeRows - (long) group * reader.getRowIndexStride());
        }

        private OrcProto.ColumnStatistics groupStatistics(int group, int id) {
            return index != null && included[id]
                    ? index[id].getEntry(group).getStatistics()
                    : OrcProto.ColumnStatistics.getDefaultInstance();
        }

        private BitSet groupsToSkip() {
            BitSet skipped = new BitSet();
            for (int i = 0; index != null && !scan.predicates().isEmpty() && i < groupCount(); i++) {
                int group = i;
                skipped.set(group, !mayMatch(id -> groupStatistics(group, id), groupRows(group)));
            }
            return skipped;
        }

        private boolean mayMatch(IntFunction<OrcProto.ColumnStatistics> byId, long count) {
            return scan.predicates().mayMatch(column -> {
                TypeDescription field = type.getChildren().get(column);
                return OrcStatistics.range(field, byId.apply(field.getId()), count, reader.getWriterVersion());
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
