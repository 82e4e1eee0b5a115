package trotter.formats.typed;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import trotter.formats.compression.SnappyDecoder;

/**
 * The buffers that readers or writers have finished with. A buffer lives long enough to reach the old generation, so new
 * ones for each task would fill the heap. The pool holds them weakly, and so takes no memory that is needed.
 */
public final class BufferPool {
    public static final byte[] NONE = {};

    private final List<WeakReference<byte[]>> spare = new ArrayList<>();

    /** A buffer for this many bytes, with room after them for whole words. It is {@code current} if that will do. */
    public byte[] atLeast(int size, byte[] current) {
        return current.length - SnappyDecoder.SLACK >= size ? current : take(size);
    }

    public synchronized void release(byte[] buffer) {
        if (buffer != NONE) {
            spare.add(new WeakReference<>(buffer));
        }
    }

    private synchronized byte[] take(int size) {
        byte[] best = null;
        int place = 0;
        for (int i = 0; i < spare.size(); i++) {
            byte[] buffer = spare.get(i).get();
            if (buffer != null
                    && buffer.length - SnappyDecoder.SLACK >= size
                    && (best == null || buffer.length < best.length)) {
                best = buffer;
                place = i;
            }
        }
        // If none fits, dropping the oldest keeps the list from growing.
        if (!spare.isEmpty()) {
            spare.remove(place);
        }
        return best != null ? best : new byte[Math.addExact(size, Math.min(size / 16, 1 << 20) + SnappyDecoder.SLACK)];
    }
}
