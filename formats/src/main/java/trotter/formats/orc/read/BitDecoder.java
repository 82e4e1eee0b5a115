package trotter.formats.orc.read;

import java.io.IOException;
import java.util.function.LongSupplier;

/** Booleans, eight to a byte with the highest bit first, in runs of bytes. */
final class BitDecoder implements Seekable {
    private final RunDecoder bytes;

    /** The latest byte, and how many of its low bits are unread. */
    private long latest;

    private int left;

    BitDecoder(ChunkStream in) {
        bytes = RunDecoder.ofBytes(in);
    }

    /** Which of the next bits are zero. In a stream of the values that are present, those are the nulls. */
    boolean[] zeros(int count) throws IOException {
        long[] more = bytes.read((int) ((count - left + 7L) >> 3));
        boolean[] zeros = new boolean[count];
        int first = Math.min(count, left);
        for (int i = 0; i < first; i++) {
            zeros[i] = (latest >> --left & 1) == 0;
        }
        for (int i = 0; i < count - first; i++) {
            zeros[first + i] = (more[i >>> 3] << (i & 7) & 0x80) == 0;
        }
        if (more.length > 0) {
            latest = more[more.length - 1];
            left = (first - count) & 7;
        }
        return zeros;
    }

    @Override
    public int positions() {
        return bytes.positions() + 1;
    }

    @Override
    public void seek(LongSupplier positions) throws IOException {
        bytes.seek(positions);
        long within = positions.getAsLong();
        ProtoMessage.require(within >= 0 && within <= Byte.SIZE);
        left = 0;
        zeros((int) within);
    }
}
