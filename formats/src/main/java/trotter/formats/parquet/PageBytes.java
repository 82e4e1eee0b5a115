package trotter.formats.parquet;

import java.util.Arrays;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * Byte arrays that lie one after another in a page.
 *
 * @param bounds where each value starts, and last where the final one ends
 * @param prefix how many bytes at the start of each value are its length, and no part of it
 */
record PageBytes(byte[] page, int[] bounds, int prefix) implements PageValues {
    /** Values that each follow their length. {@code bounds} has room for one more than their count. */
    static PageBytes prefixed(byte[] page, int from, int end, int count, int[] bounds) {
        int at = from;
        for (int i = 0; i < count; i++) {
            bounds[i] = at;
            int length = (int) Words.read(page, at);
            at += Integer.BYTES;
            if (length < 0 || length > end - at) {
                throw new IllegalArgumentException("a value runs past the end of its page");
            }
            at += length;
        }
        bounds[count] = at;
        return new PageBytes(page, bounds, Integer.BYTES);
    }

    static PageBytes fixed(byte[] page, int from, int width, int count, int[] bounds) {
        for (int i = 0; i <= count; i++) {
            bounds[i] = from + i * width;
        }
        return new PageBytes(page, bounds, 0);
    }

    @Override
    public int[] lengths(int from, int count) {
        int[] lengths = new int[count];
        for (int i = 0; i < count; i++) {
            lengths[i] = bounds[from + i + 1] - bounds[from + i] - prefix;
        }
        return lengths;
    }

    @Override
    public Vector range(int from, int count) {
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int first = bounds[from];
        for (int i = 0; i < count; i++) {
            starts[i] = bounds[from + i] + prefix - first;
            lengths[i] = bounds[from + i + 1] - bounds[from + i] - prefix;
        }
        byte[] data = Arrays.copyOfRange(page, first, bounds[from + count] + Words.SLACK);
        return new BytesVector(Kind.BYTEARRAY, count, data, starts, lengths, null);
    }

    @Override
    public Vector select(int[] rows, int offset, int count) {
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i] + offset;
            lengths[i] = bounds[row + 1] - bounds[row] - prefix;
            // A join repeats rows, which share one copy.
            boolean repeats = i > 0 && rows[i] == rows[i - 1];
            starts[i] = repeats ? starts[i - 1] : size;
            size += repeats ? 0 : lengths[i];
        }
        byte[] data = new byte[size + Words.SLACK];
        for (int i = 0; i < count; i++) {
            Words.append(page, bounds[rows[i] + offset] + prefix, lengths[i], data, starts[i]);
        }
        return new BytesVector(Kind.BYTEARRAY, count, data, starts, lengths, null);
    }
}
