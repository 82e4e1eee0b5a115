package trotter.engine.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on byte arrays eight bytes at a time. The first byte is the lowest of its word. */
public final class Words {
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
            // Two shifts, because Java takes a shift by 64 for one by 0.
            int half = Math.min(length, Long.BYTES) << 2;
            return read(data, at) & ~(-1L << half << half);
        }
        long word = 0;
        for (int i = Math.min(length, Long.BYTES) - 1; i >= 0; i--) {
            word = word << 8 | (data[at + i] & 0xFF);
        }
        return word;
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

    /** Appends bytes, and may overwrite the 16 that follow {@code at}: for short text that beats a call to copy. */
    public static void append(byte[] source, int from, int length, byte[] target, int at) {
        if (length <= 16 && from <= source.length - 16 && at <= target.length - 16) {
            write(target, at, read(source, from));
            write(target, at + 8, read(source, from + 8));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
