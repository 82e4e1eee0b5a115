package trotter.formats.orc.read;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.FileScan;

/**
 * Makes the batches of a stripe, less the row groups that statistics rule out. A simple column is lazy, and its streams
 * move on only when one of its vectors is read. Nested columns are read at once.
 */
final class StripeReader {
    /** Stands for the row of a column whose streams must be moved before they are read. */
    private static final long LOST = Long.MAX_VALUE;

    private final FileTail tail;
    private final FileScan scan;
    private final boolean[] included;
    private final Stripe stripe;
    private final long rows;
    private final @Nullable ColumnReader[] columns;

    /** The row at which each column's streams stand. */
    private final long[] columnRows;

    /** A stripe without an index is one row group. */
    private final long groupRows;

    private final boolean seeks;
    private long row;
    private long groupEnd;
    private int batchRows;

    StripeReader(FileTail tail, FileTail.StripePlace place, boolean[] included, FileScan scan) throws IOException {
        this.tail = tail;
        this.scan = scan;
        this.included = included;
        stripe = new Stripe(tail, place, included, scan);
        rows = place.rows();
        columns = stripe.readers(tail.root());
        columnRows = new long[columns.length];
        groupRows = stripe.hasIndex() ? tail.groupRows() : rows;
        boolean can = true;
        for (ColumnReader column : columns) {
            for (int group = 1; column != null && group <= (rows - 1) / groupRows; group++) {
                can &= column.canSeek(group);
            }
        }
        seeks = can;
    }

    long workingBytes() {
        return stripe.workingBytes();
    }

    @Nullable
    Batch next() throws IOException {
        while (row == groupEnd) {
            if (row == rows) {
                return null;
            }
            startGroup((int) (row / groupRows));
        }
        long first = row;
        int count = (int) Math.min(batchRows, groupEnd - row);
        row += count;
        Vector[] vectors = new Vector[columns.length];
        Arrays.fill(vectors, new NullVector(count));
        for (int i = 0; i < vectors.length; i++) {
            ColumnReader column = columns[i];
            if (column != null) {
                vectors[i] = column.type.isNested()
                        ? read(i, first, count)
                        : stripe.lazy(count, new Source(i, first, count));
            }
        }
        return Batch.of(count, vectors);
    }

    /** Gives up the buffers. A vector that is read after this takes new ones. */
    void release() {
        stripe.release();
        Arrays.fill(columnRows, LOST);
    }

    private void startGroup(int group) {
        long count = Math.min(groupRows, rows - row);
        groupEnd = row + count;
        IntFunction<ProtoMessage> statistics =
                stripe.hasIndex() ? id -> stripe.statistics(id, group) : tail::statistics;
        if (stripe.hasIndex() && seeks && !OrcStatistics.mayMatch(scan, tail, statistics, count)) {
            row = groupEnd;
        } else {
            batchRows = OrcReaderSizes.fittingRows(
                    statistics,
                    included,
                    stripe.hasIndex() ? count : tail.rows(),
                    scan.task().batchRows(),
                    scan.batchBytes());
        }
    }

    private Vector read(int index, long first, int count) throws IOException {
        ColumnReader column = Objects.requireNonNull(columns[index]);
        long at = columnRows[index];
        // After a failure, the next call starts again and so fails again.
        columnRows[index] = LOST;
        int group = seeks ? (int) (first / groupRows) : 0;
        if (at > first || at < group * groupRows) {
            column.seek(group);
            at = group * groupRows;
        }
        column.skip(first - at);
        Vector values = column.read(count, null);
        columnRows[index] = first + count;
        return values;
    }

    /** One column of a batch. Streams only go forward, so all its rows are decoded when the first is needed. */
    private final class Source implements LazyVector.Source {
        private final int column;
        private final long first;
        private final int size;
        private @Nullable Vector whole;

        Source(int column, long first, int size) {
            this.column = column;
            this.first = first;
            this.size = size;
        }

        @Override
        public boolean lacksNulls() {
            return Objects.requireNonNull(columns[column]).lacksNulls();
        }

        @Override
        public Vector select(int[] picked, int count) {
            if (count == 0) {
                return new NullVector(0);
            }
            try {
                whole = whole == null ? read(column, first, size) : whole;
                return count == size && stripe.isEveryRow(picked) ? whole.loaded() : whole.select(picked, count);
            } catch (IOException | RuntimeException failure) {
                throw scan.explain(failure);
            }
        }
    }
}
