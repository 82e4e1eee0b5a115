package trotter.formats.parquet;

import java.util.ArrayList;
import java.util.List;
import trotter.formats.compression.SnappyDecoder;

/**
 * The buffers that readers have finished with. A buffer lives long enough to reach the old generation, so new ones for
 * each split would fill the heap.
 */
final class BufferPool {
    static final byte[] NONE = {};

    private final List<byte[]> spare = new ArrayList<>();

    /** A buffer for this many bytes, with room after them for whole words. It is {@code current} if that will do. */
    byte[] atLeast(int size, byte[] current) {
        return current.length - SnappyDecoder.SLACK >= size ? current : take(size);
    }

    synchronized void release(byte[] buffer) {
        if (buffer != NONE) {
            spare.add(buffer);
        }
    }

    synchronized void clear() {
        spare.clear();
    }

    private synchronized byte[] take(int size) {
        int best = -1;
        for (int i = 0; i < spare.size(); i++) {
            int length = spare.get(i).length;
            if (length - SnappyDecoder.SLACK >= size && (best < 0 || length < spare.get(best).length)) {
                best = i;
            }
        }
        if (best >= 0) {
            return spare.remove(best);
        }
        // Dropping one that is too small keeps the pool from growing.
        if (!spare.isEmpty()) {
            spare.remove(0);
        }
        return new byte[Math.addExact(size, Math.min(size / 16, 1 << 20) + SnappyDecoder.SLACK)];
    }
}
