package trotter.formats.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.FileWindow;
import trotter.formats.typed.StatisticsFilter;
import trotter.language.setting.Setting;
import trotter.language.type.Kind;

/** Chooses the rows of a row group that a piece reads: its share of them, less those that statistics rule out. */
final class RowSelector {
    /** Consecutive rows of a row group. */
    record RowRange(List<ColumnChunk> columns, long groupRows, long from, long to) {}

    /** Neighbours both decompress the page in which a row group is cut, so each share must have several. */
    private static final int LEAST_PAGES_IN_SHARE = 4;

    private final FilePiece piece;
    private final Footer footer;
    private final FileScan scan;
    private final FileWindow window;

    /** Nested columns can only be read from the start of a row group. */
    private final boolean skipsRows;

    RowSelector(FilePiece piece, Footer footer, FileScan scan, FileWindow window, boolean skipsRows) {
        this.piece = piece;
        this.footer = footer;
        this.scan = scan;
        this.window = window;
        this.skipsRows = skipsRows;
    }

    List<RowRange> select(Footer.Placed placed) throws IOException {
        if (placed.start() >= piece.end() || placed.end() < piece.start()) {
            return List.of();
        }
        List<ColumnChunk> columns =
                placed.group().columns(footer.layout().leaves().size());
        long rows = placed.group().rows();
        long bytes = placed.end() - placed.start();
        // A share belongs to the piece in which its middle would lie, were the rows stored one after another.
        int shares = shares(columns, bytes);
        long from = rows;
        long to = 0;
        for (int share = 0; share < shares; share++) {
            long middle = placed.start() + bytes / shares * share + bytes / shares / 2;
            if (middle >= piece.start() && middle < piece.end()) {
                from = Math.min(from, rows / shares * share);
                to = share == shares - 1 ? rows : rows / shares * (share + 1);
            }
        }
        if (from >= to) {
            return List.of();
        }
        RowRange own = new RowRange(columns, rows, from, to);
        if (scan.predicates().isEmpty()) {
            return List.of(own);
        }
        Ranges statistics = new Ranges(columns, rows);
        if (!scan.predicates().mayMatch(statistics)) {
            return List.of();
        }
        return skipsRows ? matchingPages(own, statistics) : List.of(own);
    }

    /** Into how many shares a row group is cut, so that several tasks read a large one. Every piece finds the same. */
    private int shares(List<ColumnChunk> columns, long bytes) {
        long shares = skipsRows ? bytes / Math.max(1, scan.task().settings().number(Setting.SPLIT_BYTES)) : 1;
        if (shares <= 1) {
            return 1;
        }
        ColumnChunk largest = columns.get(0);
        for (ColumnChunk chunk : columns) {
            largest = chunk.bytes() > largest.bytes() ? chunk : largest;
        }
        return (int)
                Math.max(1, Math.min(Math.min(shares, Short.MAX_VALUE), largest.dataPages() / LEAST_PAGES_IN_SHARE));
    }

    private List<RowRange> matchingPages(RowRange own, Ranges statistics) throws IOException {
        List<RowRange> matching = new ArrayList<>();
        for (long row = own.from(); row < own.to(); row = statistics.end) {
            statistics.row = row;
            statistics.end = own.to();
            boolean mayMatch;
            try {
                mayMatch = scan.predicates().mayMatch(statistics);
            } catch (UncheckedIOException failure) {
                throw failure.getCause();
            }
            if (mayMatch) {
                boolean continues =
                        !matching.isEmpty() && matching.get(matching.size() - 1).to() == row;
                long from = continues ? matching.remove(matching.size() - 1).from() : row;
                matching.add(new RowRange(own.columns(), own.groupRows(), from, statistics.end));
            }
        }
        return matching;
    }

    /** The range of each field in a row group, or at one row in the page that holds it. */
    private final class Ranges implements IntFunction<StatisticsFilter.Range> {
        private final List<ColumnChunk> columns;
        private final long rows;
        private final Map<Integer, Optional<PageIndex>> indexes = new HashMap<>();

        /** Negative for the whole row group. */
        private long row = -1;

        /** The row at which the first of the pages that have been consulted ends. */
        private long end;

        Ranges(List<ColumnChunk> columns, long rows) {
            this.columns = columns;
            this.rows = rows;
        }

        @Override
        public StatisticsFilter.Range apply(int field) {
            if (!(footer.layout().fields().get(field) instanceof ParquetType.Leaf leaf)) {
                return StatisticsFilter.Range.UNKNOWN;
            }
            PageIndex index = row < 0 ? null : indexOf(leaf.column()).orElse(null);
            if (index == null) {
                return range(leaf, columns.get(leaf.column()).statistics(), rows);
            }
            int page = index.pageOf(row);
            end = Math.min(end, index.endRow(page, rows));
            return range(leaf, index.statistics(page), index.endRow(page, rows) - index.firstRow(page));
        }

        private Optional<PageIndex> indexOf(int column) {
            Optional<PageIndex> index = indexes.get(column);
            if (index == null) {
                try {
                    index = Optional.ofNullable(columns.get(column).pageIndex(window));
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
                indexes.put(column, index);
            }
            return index;
        }
    }

    private StatisticsFilter.Range range(ParquetType.Leaf leaf, ColumnChunk.Statistics statistics, long rows) {
        boolean ordered = footer.isOrdered(leaf.column());
        Object least = ordered ? leaf.primitive().bound(statistics.least(), scan) : null;
        Object greatest = ordered ? leaf.primitive().bound(statistics.greatest(), scan) : null;
        boolean mayBeInfinite = leaf.primitive().mayBeInfinite() && (least == null || greatest == null);
        // Writers leave NaN out of the bounds, and Pig takes it for the greatest number. If a writer does include it,
        // neither bound can be trusted.
        boolean floating = leaf.type().kind() == Kind.FLOAT || leaf.type().kind() == Kind.DOUBLE;
        return new StatisticsFilter.Range(
                greatest instanceof Number number && Double.isNaN(number.doubleValue()) ? null : least,
                floating ? null : greatest,
                statistics.nulls() != 0 || mayBeInfinite,
                statistics.nulls() != rows);
    }
}
