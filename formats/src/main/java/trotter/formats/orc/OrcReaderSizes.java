package trotter.formats.orc;

import java.util.function.IntFunction;
import org.apache.orc.OrcProto;

/** Estimates, from a file's metadata, the memory that reading some of its columns takes. */
final class OrcReaderSizes {
    private static final int VALUE_BYTES = 16;

    private OrcReaderSizes() {}

    /**
     * The library holds the stored bytes of each stream, a buffer to decompress them in, and each whole dictionary.
     *
     * @param statistics those of the whole file
     */
    static long ofStripe(
            OrcProto.StripeFooter stripe,
            IntFunction<OrcProto.ColumnStatistics> statistics,
            boolean[] included,
            int bufferBytes) {
        long bytes = 0;
        for (OrcProto.Stream stream : stripe.getStreamsList()) {
            if (stream.getColumn() < included.length && included[stream.getColumn()]) {
                bytes += stream.getLength() + bufferBytes;
            }
        }
        for (int id = 1; id < Math.min(included.length, stripe.getColumnsCount()); id++) {
            OrcProto.ColumnStatistics column = statistics.apply(id);
            long entryBytes = column.getStringStatistics().getSum() / Math.max(1, column.getNumberOfValues());
            bytes += included[id] ? stripe.getColumns(id).getDictionarySize() * (VALUE_BYTES + entryBytes) : 0;
        }
        return bytes;
    }

    /** The average size of one of the rows that statistics describe, once it is decoded. */
    static long ofRow(IntFunction<OrcProto.ColumnStatistics> statistics, boolean[] included, long rows) {
        double bytes = 0;
        for (int id = 1; id < included.length; id++) {
            if (included[id]) {
                OrcProto.ColumnStatistics column = statistics.apply(id);
                // The count of values leaves out nulls, which a list's count of items includes.
                long values = Math.max(
                        column.getNumberOfValues(),
                        column.getCollectionStatistics().getTotalChildren());
                bytes += (double) VALUE_BYTES * Math.max(rows, values)
                        + (double) column.getStringStatistics().getSum()
                        + (double) column.getBinaryStatistics().getSum();
            }
        }
        return Math.max(1, (long) (bytes / (double) Math.max(1, rows)));
    }
}
