package trotter.engine.key;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;

/**
 * Gives each row of a column one word, which is zero for null. For a column with a dictionary, it works out each entry's
 * word once, as soon as the dictionary has come with as many rows as it has entries. One thread uses it.
 */
public final class ColumnWords {
    private final BiConsumer<Vector, long[]> compute;
    private long[] words = {};
    private @Nullable Vector dictionary;
    private long rowsSeen;

    /** The word of null, and then those of the entries. */
    private long @Nullable [] entryWords;

    /** @param compute fills in the words of a flat column */
    public ColumnWords(BiConsumer<Vector, long[]> compute) {
        this.compute = compute;
    }

    /** The words of a loaded column, in an array that the next call reuses. */
    public long[] of(Vector column) {
        if (words.length < column.size()) {
            words = new long[column.size()];
        }
        if (column instanceof DictionaryVector coded) {
            if (coded.dictionary() != dictionary) {
                dictionary = coded.dictionary();
                rowsSeen = 0;
                entryWords = null;
            }
            rowsSeen += coded.size();
            int entries = coded.dictionary().size();
            if (entryWords == null && rowsSeen >= entries) {
                long[] computed = new long[entries + 1];
                compute.accept(coded.dictionary(), computed);
                System.arraycopy(computed, 0, computed, 1, entries);
                computed[0] = 0;
                entryWords = computed;
            }
            if (entryWords != null) {
                gather(entryWords, coded.ids(), coded.size(), words);
                return words;
            }
        }
        compute.accept(column.flat(), words);
        return words;
    }

    private static void gather(long[] entryWords, int[] ids, int size, long[] words) {
        for (int row = 0; row < size; row++) {
            words[row] = entryWords[Math.max(0, ids[row] + 1)];
        }
    }
}
