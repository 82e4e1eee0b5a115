package trotter.formats.parquet;

import java.io.EOFException;
import java.io.IOException;
import trotter.engine.vector.Words;

/** The delta encodings, in which a value depends on all before it. Numbers and lengths are decoded a page at a time. */
final class DeltaDecoder {
    private final byte[] page;
    private final int end;
    private int at;

    /** The page has two words of room after its end. */
    DeltaDecoder(byte[] page, int from, int end) {
        this.page = page;
        this.at = from;
        this.end = end;
    }

    /**
     * Writes whole numbers of four or eight bytes, and may overwrite a word after them. They are stored in blocks, each
     * with its least difference, and the widths of the miniblocks that hold what each difference has above that.
     */
    void numbers(int count, int bytes, byte[] target) throws IOException {
        long blockSize = unsigned();
        long miniblocks = unsigned();
        long perMiniblock = miniblocks <= 0 || miniblocks > Integer.MAX_VALUE ? 0 : blockSize / miniblocks;
        if (perMiniblock <= 0 || perMiniblock > Integer.MAX_VALUE || perMiniblock % 8 != 0 || unsigned() != count) {
            throw new IOException("a page is malformed");
        }
        long value = signed();
        Words.write(target, 0, value);
        for (int done = 1; done < count; ) {
            long least = signed();
            int widths = pass(miniblocks);
            for (int i = 0; i < miniblocks && done < count; i++) {
                int width = page[widths + i] & 0xFF;
                int step = (int) Math.min(perMiniblock, count - done);
                if (width > Long.SIZE || (long) step * width > (long) (end - at) * Byte.SIZE) {
                    throw new EOFException("a page has too few values");
                }
                value = addUp(page, at, width, step, value, least, target, done * bytes, bytes);
                // The last miniblock may lack its padding.
                at += (int) Math.min(end - at, perMiniblock / 8 * width);
                done += step;
            }
        }
    }

    /** Byte arrays that follow all their lengths. {@code bounds} has room for one more than their count. */
    PageBytes byteArrays(int count, int[] bounds) throws IOException {
        byte[] lengths = ints(count);
        for (int i = 0; i < count; i++) {
            int length = (int) Words.read(lengths, i * Integer.BYTES);
            bounds[i] = pass(length);
        }
        bounds[count] = at;
        return new PageBytes(page, bounds, 0);
    }

    /** Byte arrays that each start as the one before does, and store only the rest. */
    PageValues incremental(int count, int[] bounds) throws IOException {
        byte[] stored = ints(count);
        int[] prefixes = new int[count];
        for (int i = 0; i < count; i++) {
            prefixes[i] = (int) Words.read(stored, i * Integer.BYTES);
        }
        return new SharedPrefixes(prefixes, byteArrays(count, bounds));
    }

    private byte[] ints(int count) throws IOException {
        byte[] ints = new byte[Math.toIntExact((long) count * Integer.BYTES + Long.BYTES)];
        numbers(count, Integer.BYTES, ints);
        return ints;
    }

    private static long addUp(
            byte[] page, int from, int width, int count, long before, long least, byte[] target, int to, int bytes) {
        long mask = width == 0 ? 0 : -1L >>> -width;
        long value = before;
        long bit = (long) from * Byte.SIZE;
        for (int i = 0; i < count; i++) {
            int at = (int) (bit >>> 3);
            long packed = Words.read(page, at) >>> (bit & 7);
            if (width > Long.SIZE - Byte.SIZE) {
                packed |= Words.read(page, at + Long.BYTES) << 1 << (63 - (bit & 7));
            }
            value += least + (packed & mask);
            Words.write(target, to + i * bytes, value);
            bit += width;
        }
        return value;
    }

    /** Moves past some bytes, and returns where they start. */
    private int pass(long bytes) throws IOException {
        if (bytes < 0 || bytes > end - at) {
            throw new EOFException("a page has too few values");
        }
        at += (int) bytes;
        return at - (int) bytes;
    }

    private long unsigned() throws IOException {
        long value = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = page[pass(1)];
            value |= (long) (next & 0x7F) << shift;
        }
        return value;
    }

    private long signed() throws IOException {
        long zigzag = unsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
