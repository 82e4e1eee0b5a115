package trotter.formats.parquet;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.StatisticsFilter;
import trotter.formats.typed.TypedReader;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** The row groups whose middles lie in a piece of a Parquet file. */
final class ParquetReader implements TypedReader {
    private final SeekableByteChannel channel;
    private final FilePiece piece;
    private final FileMetaData footer;
    private final SchemaReader layout;
    private final Deque<RowGroup> groups = new ArrayDeque<>();
    private final PageCodecs codecs = new PageCodecs();
    private @Nullable RecordAssembler assembler;
    private int batchRows;
    private long rowsLeft;

    ParquetReader(FilePiece piece, Footer footer) throws IOException {
        this.piece = piece;
        this.footer = footer.metadata();
        this.layout = footer.layout();
        this.channel = piece.file().open();
    }

    static ScriptException unsupported(DataFile file, String feature) {
        return Diagnostic.error("'" + file + "' uses " + feature + ", which ParquetLoader does not support", null)
                .exception();
    }

    @Override
    public Schema schema() {
        return layout.schema();
    }

    @Override
    public void start(FileScan scan) throws IOException {
        if (footer.isSetEncryption_algorithm()) {
            throw unsupported(piece.file(), "encryption");
        }
        batchRows = scan.task().batchRows();
        assembler = new RecordAssembler(layout, scan);
        long rows = 0;
        for (RowGroup group : footer.getRow_groups()) {
            rows += group.getNum_rows();
            if (group.getNum_rows() > 0
                    && isInPiece(group)
                    && (scan.predicates().isEmpty()
                            || scan.predicates()
                                    .mayMatch(column ->
                                            range(group, layout.fields().get(column), scan)))) {
                groups.add(group);
            }
        }
        // Some writers get the total wrong. The columns' counts show whether the total or a row group's count is the
        // wrong one.
        if (rows != footer.getNum_rows() && !footer.getRow_groups().stream().allMatch(this::agreesWithColumns)) {
            throw new IOException("its row groups do not add up to its count of rows");
        }
    }

    private boolean agreesWithColumns(RowGroup group) {
        return layout.leaves().stream().allMatch(leaf -> {
            long entries = group.getColumns().get(leaf.column()).getMeta_data().getNum_values();
            return (leaf.repeated() > 0 && group.getNum_rows() > 0)
                    ? entries >= group.getNum_rows()
                    : entries == group.getNum_rows();
        });
    }

    private boolean isInPiece(RowGroup group) throws IOException {
        long middle = PageReader.start(group.getColumns().get(0).getMeta_data());
        for (ColumnChunk chunk : group.getColumns()) {
            middle += chunk.getMeta_data().getTotal_compressed_size() / 2;
        }
        if (middle < 0 || middle >= piece.file().bytes()) {
            throw new IOException("a row group lies outside it");
        }
        return middle >= piece.start() && middle < piece.end();
    }

    private StatisticsFilter.Range range(RowGroup group, ParquetType shape, FileScan scan) {
        Statistics statistics = shape instanceof ParquetType.Leaf leaf
                ? group.getColumns().get(leaf.column()).getMeta_data().getStatistics()
                : null;
        if (statistics == null) {
            return StatisticsFilter.Range.UNKNOWN;
        }
        ParquetType.Leaf leaf = (ParquetType.Leaf) shape;
        boolean ordered = footer.isSetColumn_orders()
                && footer.getColumn_orders().get(leaf.column()).isSetTYPE_ORDER();
        long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
        Object least = ordered ? leaf.primitive().bound(statistics.getMin_value(), scan) : null;
        Object greatest = ordered ? leaf.primitive().bound(statistics.getMax_value(), scan) : null;
        boolean mayBeInfinite = leaf.primitive().mayBeInfinite() && (least == null || greatest == null);
        // Writers leave NaN out of the bounds, and Pig takes it for the greatest number. If a writer does include it,
        // neither bound can be trusted.
        boolean floating = leaf.type().kind() == Kind.FLOAT || leaf.type().kind() == Kind.DOUBLE;
        return new StatisticsFilter.Range(
                greatest instanceof Number number && Double.isNaN(number.doubleValue()) ? null : least,
                floating ? null : greatest,
                nulls != 0 || mayBeInfinite,
                nulls != group.getNum_rows());
    }

    @Override
    public @Nullable Batch next() throws IOException {
        RecordAssembler columns = Objects.requireNonNull(assembler);
        if (rowsLeft == 0) {
            RowGroup group = groups.poll();
            if (group == null) {
                return null;
            }
            rowsLeft = group.getNum_rows();
            for (ColumnReader leaf : columns.leaves()) {
                leaf.start(
                        new PageReader(channel, piece.file(), group.getColumns().get(leaf.column()), codecs));
            }
        }
        int rows = (int) Math.min(batchRows, rowsLeft);
        rowsLeft -= rows;
        for (ColumnReader leaf : columns.leaves()) {
            leaf.read(rows, rowsLeft == 0);
        }
        return columns.assemble(rows);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
