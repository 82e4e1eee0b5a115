package trotter.formats.orc.read;

import java.util.function.IntFunction;

/** Estimates, from a file's metadata, the memory that reading some of its columns takes. */
final class OrcReaderSizes {
    private static final int VALUE_BYTES = 16;

    /** A long average may come from a run of far longer values, so such text counts several times over. */
    private static final int LONG_TEXT_BYTES = 1024;

    private static final int LONG_TEXT_MARGIN = 16;

    private OrcReaderSizes() {}

    /** @param column its statistics in the whole file */
    static long ofDictionary(long entries, ProtoMessage column) {
        return entries * (VALUE_BYTES + column.message(4).signed(3) / Math.max(1, column.number(1)));
    }

    /**
     * How many rows, of at most so many, fit in some bytes once they are decoded. The values of a column that is often null
     * may all lie together, so a batch is taken to have one in every row until they run out.
     *
     * @param rows how many the statistics describe
     */
    static int fittingRows(
            IntFunction<ProtoMessage> statistics, boolean[] included, long rows, int most, long mostBytes) {
        int count = most;
        while (count > 1 && ofBatch(statistics, included, rows, count) > mostBytes) {
            count = count * 3 / 4;
        }
        return count;
    }

    private static double ofBatch(IntFunction<ProtoMessage> statistics, boolean[] included, long rows, int count) {
        double bytes = 0;
        for (int id = 1; id < included.length; id++) {
            if (included[id]) {
                ProtoMessage column = statistics.apply(id);
                // The count of values leaves out nulls, which a list's count of items includes.
                long values = column.number(1);
                double items = Math.max(values, column.message(12).number(3));
                double text = (double) column.message(4).signed(3)
                        + (double) column.message(8).signed(1);
                double share = Math.min(1, count / (double) Math.max(1, Math.min(rows, values)));
                double margin = text > (double) LONG_TEXT_BYTES * (double) values ? LONG_TEXT_MARGIN : 1;
                bytes += VALUE_BYTES * Math.max(count, share * items) + Math.min(1, margin * share) * text;
            }
        }
        return bytes;
    }
}
