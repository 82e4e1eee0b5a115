package trotter.formats.text.delimited;

import org.jspecify.annotations.Nullable;
import trotter.formats.text.FieldIndex;

/**
 * The next batch of rows that have no schema.
 *
 * @param to the row after its last
 * @param widths null if each row has all the columns
 */
@SuppressWarnings("ArrayRecordComponent")
record SchemalessBatch(int to, int columns, int @Nullable [] widths) {
    /** A batch has a cell for each row in each column, so a very wide row shares its batch with few others. */
    private static final int BATCH_CELLS = 1 << 20;

    /** @param tags how many columns go before each row's fields */
    static SchemalessBatch of(FieldIndex index, int from, int limit, int tags) {
        int[] widths = index.widths(from, limit);
        boolean even = true;
        int count = 0;
        int to = from;
        for (; to < limit; to++) {
            widths[to - from] += tags;
            int widest = Math.max(count, widths[to - from]);
            if (to > from && (long) widest * (to - from) > BATCH_CELLS) {
                break;
            }
            count = widest;
            even &= widths[to - from] == widths[0];
        }
        return new SchemalessBatch(to, count, even ? null : widths);
    }
}
