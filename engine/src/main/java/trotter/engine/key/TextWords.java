package trotter.engine.key;

import java.util.Arrays;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Words;

/**
 * Each text of a column as two words: its bytes, padded with zeros, and in the last byte its length plus one. A null is
 * two zeros. Longer text is listed, for the caller to deal with. One thread reuses it.
 */
final class TextWords {
    static final int MOST_BYTES = 15;
    static final int LENGTH_SHIFT = 56;

    /** For each length, the masks of the two words. */
    private static final long[] MASKS = masks();

    /** The rows that were too long. */
    int[] longRows = {};

    /** Returns how many rows were too long. Their words are arbitrary. */
    int load(BytesVector text, long[] first, long[] second) {
        int size = text.size();
        if (longRows.length <= size) {
            longRows = new int[size + 1];
        }
        byte[] data = text.data().length > MOST_BYTES ? text.data() : Arrays.copyOf(text.data(), MOST_BYTES + 1);
        int listed = load(data, text.starts(), text.lengths(), size, first, second, longRows);
        int count = 0;
        for (int i = 0; i < listed; i++) {
            int row = longRows[i];
            int start = text.starts()[row];
            int length = text.lengths()[row];
            if (length > MOST_BYTES) {
                longRows[count++] = row;
            } else {
                first[row] = Words.readUpTo(data, start, length);
                second[row] =
                        Words.readUpTo(data, start + Long.BYTES, length - Long.BYTES) | (length + 1L) << LENGTH_SHIFT;
            }
        }
        if (text.nulls() != null) {
            clear(second, text.nulls(), size);
        }
        return count;
    }

    /** Sets the words of null rows to zero. */
    static void clear(long[] words, boolean[] nulls, int size) {
        for (int row = 0; row < size; row++) {
            words[row] = nulls[row] ? 0 : words[row];
        }
    }

    /**
     * Loads the words without a branch. It lists in {@code rest} the rows that are too long, or too near the end of the
     * array to be read as words, and returns how many those are.
     */
    private static int load(
            byte[] data, int[] starts, int[] lengths, int size, long[] first, long[] second, int[] rest) {
        int last = data.length - 2 * Long.BYTES;
        int count = 0;
        for (int row = 0; row < size; row++) {
            int unfit = ((MOST_BYTES - lengths[row]) | (last - starts[row])) >> 31;
            int start = starts[row] & ~unfit;
            int length = lengths[row] & MOST_BYTES;
            first[row] = Words.read(data, start) & MASKS[2 * length];
            second[row] =
                    (Words.read(data, start + Long.BYTES) & MASKS[2 * length + 1]) | (length + 1L) << LENGTH_SHIFT;
            rest[count] = row;
            count -= unfit;
        }
        return count;
    }

    private static long[] masks() {
        long[] masks = new long[2 * (MOST_BYTES + 1)];
        for (int length = 0; length <= MOST_BYTES; length++) {
            masks[2 * length] = Words.lowBytes(length);
            masks[2 * length + 1] = Words.lowBytes(length - Long.BYTES);
        }
        return masks;
    }
}
