package trotter.formats.compression;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a bzip2 file into its blocks, and makes a file of each, which the library decodes by itself.
 *
 * <p>A stream is {@code BZh}, a digit, its blocks, an end mark and a checksum of the blocks' checksums. A block starts at any
 * bit with a mark and its checksum, and nothing gives its length, so it is taken to end at the next mark. In the rare case
 * that the same 48 bits occur inside a block, that block fails as a damaged one does.
 */
final class Bzip2Blocks {
    private static final long BLOCK = 0x314159265359L;
    private static final long END = 0x177245385090L;
    private static final int MARK_BITS = 48;
    private static final long MARK_MASK = (1L << MARK_BITS) - 1;
    private static final int MARK_AND_CHECKSUM_BITS = MARK_BITS + Integer.SIZE;

    /** Twice what a block of 900 KB can take. */
    private static final int MOST_BYTES = 2 << 20;

    /** The values that the byte before the last can have in bytes that end with a mark. */
    private static final boolean[] IN_MARK = new boolean[256];

    static {
        for (int shift = 0; shift < Byte.SIZE; shift++) {
            IN_MARK[(int) (BLOCK << shift >>> Byte.SIZE) & 0xFF] = true;
            IN_MARK[(int) (END << shift >>> Byte.SIZE) & 0xFF] = true;
        }
    }

    private final InputStream stored;
    private byte[] data = {};
    private int filled;

    /** The position in {@code data} of the next mark or header. */
    private int bit;

    /** The current stream's first four bytes, or zero between streams. */
    private long header;

    private int checksums;

    Bzip2Blocks(InputStream stored) {
        this.stored = stored;
    }

    /** The next block as a whole file, or null at the end. */
    byte @Nullable [] next() throws IOException {
        while (true) {
            dropUsedBytes();
            if (header == 0) {
                if (!holds(1)) {
                    return null;
                }
                header = bits(bit, Integer.SIZE);
                check(header >= 0x425A6831 && header <= 0x425A6839);
                bit += Integer.SIZE;
                checksums = 0;
            }
            long mark = bits(bit, MARK_BITS);
            long checksum = bits(bit + MARK_BITS, Integer.SIZE);
            if (mark == BLOCK) {
                checksums = Integer.rotateLeft(checksums, 1) ^ (int) checksum;
                int start = bit;
                bit = nextMark(start + MARK_AND_CHECKSUM_BITS);
                return asFile(start, bit, checksum);
            }
            check(mark == END && (int) checksum == checksums);
            bit = bytes(bit + MARK_AND_CHECKSUM_BITS) * Byte.SIZE;
            header = 0;
        }
    }

    private int nextMark(int from) throws IOException {
        long window = 0;
        for (int at = from / Byte.SIZE; ; at++) {
            check(at < filled || holds(at + 1));
            window = window << Byte.SIZE | (data[at] & 0xFF);
            for (int shift = Byte.SIZE - 1; IN_MARK[(int) (window >>> Byte.SIZE) & 0xFF] && shift >= 0; shift--) {
                long mark = window >>> shift & MARK_MASK;
                int start = (at + 1) * Byte.SIZE - shift - MARK_BITS;
                if ((mark == BLOCK || mark == END) && start >= from) {
                    return start;
                }
            }
        }
    }

    private byte[] asFile(int from, int to, long checksum) {
        int length = to - from;
        int first = from / Byte.SIZE;
        BigInteger block = new BigInteger(1, data, first, bytes(to) - first)
                .shiftRight(-to & 7)
                .and(BigInteger.ONE.shiftLeft(length).subtract(BigInteger.ONE));
        BigInteger end = BigInteger.valueOf(END).shiftLeft(Integer.SIZE).or(BigInteger.valueOf(checksum));
        return BigInteger.valueOf(header)
                .shiftLeft(length)
                .or(block)
                .shiftLeft(MARK_AND_CHECKSUM_BITS)
                .or(end)
                .shiftLeft(-length & 7)
                .toByteArray();
    }

    private long bits(int from, int count) throws IOException {
        int end = bytes(from + count);
        check(holds(end));
        long window = 0;
        for (int at = from / Byte.SIZE; at < end; at++) {
            window = window << Byte.SIZE | (data[at] & 0xFF);
        }
        return window >>> (-(from + count) & 7) & ((1L << count) - 1);
    }

    private static int bytes(int bits) {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    private void dropUsedBytes() {
        int used = bit / Byte.SIZE;
        filled -= used;
        System.arraycopy(data, used, data, 0, filled);
        bit %= Byte.SIZE;
    }

    /** Reads until {@code data} has so many bytes, and tells whether the file had them. */
    private boolean holds(int count) throws IOException {
        check(count <= MOST_BYTES);
        if (filled < count) {
            int wanted = count + CodecStreams.BUFFER_BYTES;
            data = data.length < wanted ? Arrays.copyOf(data, 2 * wanted) : data;
            filled += stored.readNBytes(data, filled, wanted - filled);
        }
        return filled >= count;
    }

    private static void check(boolean expected) throws IOException {
        if (!expected) {
            throw new IOException("its blocks cannot be found");
        }
    }
}
