package trotter.formats.orc;

import java.util.function.IntFunction;
import org.apache.orc.OrcProto;

/** Estimates, from a file's metadata, the memory that reading some of its columns takes. */
final class OrcReaderSizes {
    private static final int VALUE_BYTES = 16;

    /** A long average may come from a run of far longer values, so such text counts several times over. */
    private static final int LONG_TEXT_BYTES = 1024;

    private static final int LONG_TEXT_MARGIN = 16;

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

    /**
     * How many rows, of at most so many, fit in some bytes once they are decoded. The values of a column that is often null
     * may all lie together, so a batch is taken to have one in every row until they run out.
     *
     * @param rows how many the statistics describe
     */
    static int fittingRows(
            IntFunction<OrcProto.ColumnStatistics> statistics,
            boolean[] included,
            long rows,
            int most,
            long mostBytes) {
        int count = most;
        while (count > 1 && ofBatch(statistics, included, rows, count) > mostBytes) {
            count = count * 3 / 4;
        }
        return count;
    }

    private static double ofBatch(
            IntFunction<OrcProto.ColumnStatistics> statistics, boolean[] included, long rows, int count) {
        double bytes = 0;
        for (int id = 1; id < included.length; id++) {
            if (included[id]) {
                OrcProto.ColumnStatistics column = statistics.apply(id);
                // The count of values leaves out nulls, which a list's count of items includes.
                long values = column.getNumberOfValues();
                double items = Math.max(values, column.getCollectionStatistics().getTotalChildren());
                double text = (double) column.getStringStatistics().getSum()
                        + (double) column.getBinaryStatistics().getSum();
                double share = Math.min(1, count / (double) Math.max(1, Math.min(rows, values)));
                double margin = text > (double) LONG_TEXT_BYTES * (double) values ? LONG_TEXT_MARGIN : 1;
                bytes += VALUE_BYTES * Math.max(count, share * items) + Math.min(1, margin * share) * text;
            }
        }
        return bytes;
    }
}
