package trotter.formats.text;

import java.util.BitSet;
import java.util.function.IntConsumer;

/** Notes the rows that a cast could not read. */
final class RowTally implements IntConsumer {
    private final BitSet rows = new BitSet(0);

    @Override
    public void accept(int row) {
        rows.set(row);
    }

    BitSet rows() {
        return rows;
    }
}
