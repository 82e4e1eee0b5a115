package trotter.engine.text;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of one column that suffered each {@link Loss} when it was read. */
public final class Losses {
    private static final int KINDS = Loss.values().length;

    private @Nullable BitSet @Nullable [] rows;

    void add(Loss loss, int row) {
        rows = rows == null ? new BitSet[KINDS] : rows;
        BitSet found = rows(loss);
        found.set(row);
        rows[loss.ordinal()] = found;
    }

    public boolean isEmpty() {
        return rows == null;
    }

    public BitSet rows(Loss loss) {
        BitSet found = rows == null ? null : rows[loss.ordinal()];
        return found == null ? new BitSet(0) : found;
    }
}
