package trotter.engine.expression;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;

/** What has been worked out from the dictionary that a column had last. */
final class DictionaryCache<T> {
    // The result takes memory that is not reserved, in every task.
    private static final int MOST_ENTRIES = 1 << 16;
    static final long MOST_BYTES = 4 << 20;

    private final Function<Vector, @Nullable T> work;
    private @Nullable Vector dictionary;
    private long rowsSeen;
    private boolean tried;
    private @Nullable T result;

    /** @param work gives null if it has no result for a dictionary */
    DictionaryCache(Function<Vector, @Nullable T> work) {
        this.work = work;
    }

    /** Null until so many rows have come with this dictionary that work on its entries is likely to pay. */
    @Nullable
    T get(DictionaryVector rows) {
        if (rows.dictionary() != dictionary) {
            dictionary = rows.dictionary();
            rowsSeen = 0;
            tried = false;
            result = null;
        }
        rowsSeen += rows.size();
        int entries = rows.dictionary().size();
        if (!tried && entries > 0 && entries <= Math.min(MOST_ENTRIES, 2 * rowsSeen)) {
            tried = true;
            result = rows.dictionary().bytes() <= MOST_BYTES ? work.apply(rows.dictionary()) : null;
        }
        return result;
    }
}
