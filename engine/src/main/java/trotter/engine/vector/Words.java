package trotter.engine.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Works on byte arrays eight bytes at a time. The first byte is the lowest of its word. */
public final class Words {
    /** Spare bytes at the end of an array that keep its last values on the quick path. */
    public static final int SLACK = 24;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private Words() {}

    public static long read(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    public static void write(byte[] data, int at, long word) {
        LONGS.set(data, at, word);
    }

    /** Up to eight bytes, with zeros above them. Safe at the end of the array. */
    public static long readUpTo(byte[] data, int at, int length) {
        if (at <= data.length - Long.BYTES) {
            return read(data, at) & lowBytes(length);
        }
        long word = 0;
        for (int i = Math.min(length, Long.BYTES) - 1; i >= 0; i--) {
            word = word << 8 | (data[at + i] & 0xFF);
        }
        return word;
    }

    /** A mask of the lowest bytes of a word: none if the count is negative, all if it is past eight. */
    public static long lowBytes(int count) {
        // Two shifts, because Java takes a shift by 64 for one by 0.
        int half = Math.max(0, Math.min(count, Long.BYTES)) << 2;
        return ~(-1L << half << half);
    }

    /** A word with this byte in every place. */
    public static long repeat(byte value) {
        return (value & 0xFFL) * 0x0101010101010101L;
    }

    /** The high bit of each byte of {@code word} that equals the byte of a {@link #repeat}ed pattern. */
    public static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** Whether two stretches hold the same bytes. Most that differ do so in their first word. */
    public static boolean equal(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        return readUpTo(left, leftStart, length) == readUpTo(right, rightStart, length)
                && (length <= Long.BYTES
                        || Arrays.equals(left, leftStart, leftStart + length, right, rightStart, rightStart + length));
    }

    /** Appends the ranges {@code rows[from]} up to {@code rows[to]}, one by one, and returns where they end. */
    public static int append(
            byte[] source, int[] starts, int[] lengths, int[] rows, int from, int to, byte[] target, int start) {
        int at = start;
        for (int i = from; i < to; i++) {
            int length = lengths[rows[i]];
            append(source, starts[rows[i]], length, target, at);
            at += length;
        }
        return at;
    }

    /**
     * Appends bytes, and may overwrite the {@link #SLACK} that follow {@code at}. For short text that beats a call to copy,
     * and does not branch on the length.
     */
    public static void append(byte[] source, int from, int length, byte[] target, int at) {
        if (length <= SLACK && from <= source.length - SLACK && at <= target.length - SLACK) {
            write(target, at, read(source, from));
            write(target, at + 8, read(source, from + 8));
            write(target, at + 16, read(source, from + 16));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
