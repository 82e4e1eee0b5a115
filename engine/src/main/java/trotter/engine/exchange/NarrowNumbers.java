package trotter.engine.exchange;

import java.util.Arrays;
import trotter.engine.vector.Words;

/**
 * Writes and reads runs of numbers in as few bytes each as the run needs. A run is its first value, a shift, a width in
 * bytes, and then each value's signed difference from the first, shifted right. The shift drops the low bits that all
 * values share, as doubles of whole numbers do. Reading and writing may touch eight bytes past the end.
 */
final class NarrowNumbers {
    private static final int HEAD_BYTES = Long.BYTES + 2;

    private NarrowNumbers() {}

    static long mostBytes(int count) {
        return HEAD_BYTES + (long) Long.BYTES * count;
    }

    /** Writes the values of {@code rows[from]} up to {@code rows[to]}, and returns where the run ends. */
    static int write(long[] values, int[] rows, int from, int to, byte[] block, int at) {
        long first = from == to ? 0 : values[rows[from]];
        long differing = 0;
        long magnitudes = 0;
        for (int i = from; i < to; i++) {
            long difference = values[rows[i]] - first;
            differing |= difference;
            magnitudes |= difference ^ (difference >> 63);
        }
        int shift = Long.numberOfTrailingZeros(differing) & 63;
        int width = differing == 0 ? 0 : (Long.SIZE - Long.numberOfLeadingZeros(magnitudes >> shift)) / Byte.SIZE + 1;
        Words.write(block, at, first);
        block[at + Long.BYTES] = (byte) shift;
        block[at + Long.BYTES + 1] = (byte) width;
        return width == 0 ? at + HEAD_BYTES : pack(values, rows, from, to, first, shift, width, block, at + HEAD_BYTES);
    }

    /** Fills an array from a run, and returns where that ends. */
    static int read(byte[] block, int at, long[] values) {
        long first = Words.read(block, at);
        int width = block[at + Long.BYTES + 1];
        if (width == 0) {
            Arrays.fill(values, first);
        } else {
            unpack(block, at + HEAD_BYTES, first, block[at + Long.BYTES], width, values);
        }
        return at + HEAD_BYTES + width * values.length;
    }

    /** Writes lengths and the like, which need no base: a width, and then each value in that many bytes. */
    static int write(int[] values, int[] rows, int from, int to, byte[] block, int at) {
        int bits = 0;
        for (int i = from; i < to; i++) {
            bits |= values[rows[i]];
            block[at + 1 + i - from] = (byte) values[rows[i]];
        }
        int width = bits >>> Byte.SIZE == 0 ? 1 : Integer.BYTES;
        block[at] = (byte) width;
        for (int i = from; width > 1 && i < to; i++) {
            Words.write(block, at + 1 + (i - from) * width, values[rows[i]]);
        }
        return at + 1 + width * (to - from);
    }

    static int read(byte[] block, int at, int[] values) {
        int width = block[at];
        if (width == 1) {
            for (int i = 0; i < values.length; i++) {
                values[i] = block[at + 1 + i] & 0xFF;
            }
        } else {
            for (int i = 0; i < values.length; i++) {
                values[i] = (int) Words.read(block, at + 1 + i * width);
            }
        }
        return at + 1 + width * values.length;
    }

    private static int pack(
            long[] values, int[] rows, int from, int to, long first, int shift, int width, byte[] block, int start) {
        int at = start;
        for (int i = from; i < to; i++, at += width) {
            Words.write(block, at, (values[rows[i]] - first) >> shift);
        }
        return at;
    }

    private static void unpack(byte[] block, int at, long first, int shift, int width, long[] values) {
        int unused = Long.SIZE - Byte.SIZE * width;
        for (int i = 0; i < values.length; i++) {
            values[i] = first + (Words.read(block, at + i * width) << unused >> unused << shift);
        }
    }
}
