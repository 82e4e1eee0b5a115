package trotter.formats.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import trotter.engine.vector.Words;

/**
 * Small numbers in runs that are either one repeated value or packed bits: levels, dictionary ids and booleans. The runs
 * are listed first, so that any value can be read without those before it.
 */
final class RleDecoder {
    /** Up to this width, a word holds four packed values wherever they start. */
    private static final int NARROW = 16;

    private final byte[] page;
    private final int width;
    private int runs;

    /** The number of the value after each run's last. */
    private int[] ends = new int[16];

    /** Where each run's packed bits start in the page, or the complement of the value that it repeats. */
    private int[] starts = new int[16];

    /** The first {@code count} values in a range of a page, which has a word of room after its end. */
    RleDecoder(byte[] page, int from, int end, int width, int count) throws IOException {
        if (width < 0 || width > Integer.SIZE || end < from || end > page.length - Long.BYTES) {
            throw new IOException("a page is malformed");
        }
        this.page = page;
        this.width = width;
        int at = from;
        for (int done = 0; done < count; ) {
            long header = 0;
            for (int shift = 0, next = -1; next < 0 && at < end; shift += 7) {
                next = page[at++];
                header |= (long) (next & 0x7F) << shift;
            }
            boolean packed = (header & 1) != 0;
            int length = (int) Math.min(count - done, (header >>> 1 & Integer.MAX_VALUE) * (packed ? Byte.SIZE : 1));
            // The last run may lack its padding.
            long bytes = packed ? ((long) length * width + 7) / 8 : (width + 7) / 8;
            int start = packed ? at : ~(int) Words.readUpTo(page, at, (int) bytes);
            if (bytes > end - at || (length == 0 && at == end) || (!packed && start >= 0)) {
                throw new EOFException("a page has too few values");
            }
            at += (int) bytes;
            done += length;
            add(done, start);
        }
    }

    private void add(int end, int start) {
        if (runs == ends.length) {
            ends = Arrays.copyOf(ends, 2 * runs);
            starts = Arrays.copyOf(starts, 2 * runs);
        }
        ends[runs] = end;
        starts[runs++] = start;
    }

    /** Whether there are only repeats of this value, as in the levels of a column without nulls. */
    boolean repeatsOnly(int value) {
        int run = 0;
        while (run < runs && starts[run] == ~value) {
            run++;
        }
        return run == runs;
    }

    /** Fills the start of {@code target} with consecutive values. */
    void read(int from, int count, int[] target) {
        for (int run = runOf(from), done = 0; done < count; run++) {
            int step = Math.min(ends[run] - from, count) - done;
            if (starts[run] < 0) {
                Arrays.fill(target, done, done + step, ~starts[run]);
            } else {
                unpack(starts[run], from + done - firstOf(run), target, done, done + step);
            }
            done += step;
        }
    }

    /** Fills the start of {@code target} with the values at {@code offset} plus each row. The rows never descend. */
    void select(int[] rows, int offset, int count, int[] target) {
        for (int run = runOf(rows[0] + offset), done = 0; done < count; run++) {
            int limit = ends[run] - offset;
            if (starts[run] < 0) {
                for (int value = ~starts[run]; done < count && rows[done] < limit; done++) {
                    target[done] = value;
                }
            } else {
                long bit = (long) starts[run] * Byte.SIZE + (long) (offset - firstOf(run)) * width;
                done = pick(page, bit, width, rows, done, count, limit, target);
            }
        }
    }

    private int firstOf(int run) {
        return run == 0 ? 0 : ends[run - 1];
    }

    /** The run of a value, or an empty run just before that one. */
    private int runOf(int value) {
        int found = Arrays.binarySearch(ends, 0, runs, value);
        return found < 0 ? -found - 1 : found + 1;
    }

    private void unpack(int start, int first, int[] target, int from, int to) {
        int head = width > NARROW ? to - from : Math.min(to - from, -first & 7);
        int eights = (to - from - head) / 8;
        long bit = (long) start * Byte.SIZE + (long) first * width;
        unpackEach(page, bit, width, target, from, from + head);
        bit += (long) head * width;
        unpackEights(page, (int) (bit >>> 3), width, target, from + head, eights);
        unpackEach(page, bit + 8L * eights * width, width, target, from + head + 8 * eights, to);
    }

    private static void unpackEach(byte[] page, long firstBit, int width, int[] target, int from, int to) {
        long mask = (1L << width) - 1;
        long bit = firstBit;
        for (int i = from; i < to; i++) {
            target[i] = (int) (Words.read(page, (int) (bit >>> 3)) >>> (bit & 7) & mask);
            bit += width;
        }
    }

    private static void unpackEights(byte[] page, int start, int width, int[] target, int from, int eights) {
        int mask = (1 << width) - 1;
        int at = start;
        for (int i = from, end = from + 8 * eights; i < end; i += 8) {
            long low = Words.read(page, at);
            long high = Words.read(page, at + (width >>> 1)) >>> ((width & 1) << 2);
            target[i] = (int) low & mask;
            target[i + 1] = (int) (low >>> width) & mask;
            target[i + 2] = (int) (low >>> (2 * width)) & mask;
            target[i + 3] = (int) (low >>> (3 * width)) & mask;
            target[i + 4] = (int) high & mask;
            target[i + 5] = (int) (high >>> width) & mask;
            target[i + 6] = (int) (high >>> (2 * width)) & mask;
            target[i + 7] = (int) (high >>> (3 * width)) & mask;
            at += width;
        }
    }

    /** Reads rows up to {@code limit}, where row 0 would start at {@code base}, and returns the index of the next. */
    private static int pick(
            byte[] page, long base, int width, int[] rows, int from, int count, int limit, int[] target) {
        long mask = (1L << width) - 1;
        int i = from;
        for (; i < count && rows[i] < limit; i++) {
            long bit = base + (long) rows[i] * width;
            target[i] = (int) (Words.read(page, (int) (bit >>> 3)) >>> (bit & 7) & mask);
        }
        return i;
    }
}
