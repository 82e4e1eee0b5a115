package trotter.formats.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import trotter.engine.vector.Words;

/** Small numbers in runs that are either one repeated value or packed bits: levels, dictionary entries and booleans. */
final class RleDecoder {
    private final byte[] page;
    private final int end;
    private final int width;
    private int at;
    private int left;
    private int repeated;
    /** Where the next packed value starts, in bits; negative in a repeated run. */
    private long bit;
    /** The page has a word of room after its end. */
    RleDecoder(byte[] page, int from, int end, int width) throws IOException {
        if (width < 0 || width > Integer.SIZE || end < from || end > page.length - Long.BYTES) {
            throw new IOException("a page is malformed");
        }
        this.page = page;
        this.at = from;
        this.end = end;
        this.width = width;
    }
    /** Skips the next values if they all repeat this one, as the levels of a column without nulls do. */
    boolean skipIfAll(int value, int count) throws IOException {
        startRun();
        boolean all = bit < 0 && repeated == value && left >= count;
        left -= all ? count : 0;
        return all;
    }

    void read(int[] target, int count) throws IOException {
        for (int done = 0; done < count; ) {
            startRun();
            int step = Math.min(left, count - done);
            if (bit < 0) {
                Arrays.fill(target, done, done + step, repeated);
            } else {
                if (bit + (long) step * width > (long) end * Byte.SIZE) {
                    throw new EOFException("a page has too few values");
                }
                unpack(page, bit, width, target, done, done + step);
                bit += (long) step * width;
            }
            left -= step;
            done += step;
        }
    }

    private static void unpack(byte[] page, long firstBit, int width, int[] target, int from, int to) {
        long mask = (1L << width) - 1;
        long bit = firstBit;
        for (int i = from; i < to; i++) {
            target[i] = (int) (Words.read(page, (int) (bit >>> 3)) >>> (bit & 7) & mask);
            bit += width;
        }
    }

    private void startRun() throws IOException {
        while (left == 0) {
            int header = 0;
            for (int shift = 0, next = -1; next < 0; shift += 7) {
                if (at >= end) {
                    throw new EOFException("a page has too few values");
                }
                next = page[at++];
                header |= (next & 0x7F) << shift;
            }
            if ((header & 1) == 0) {
                left = header >>> 1;
                bit = -1;
                repeated = (int) Words.readUpTo(page, at, (width + 7) / 8);
                at += (width + 7) / 8;
            } else {
                left = Math.multiplyExact(header >>> 1, Byte.SIZE);
                bit = (long) at * Byte.SIZE;
                at = Math.addExact(at, Math.multiplyExact(header >>> 1, width));
            }
        }
    }
}
