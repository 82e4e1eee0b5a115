package trotter.formats.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import trotter.formats.typed.BufferPool;

/** The pages of a row group's columns, in the order in which they were made. */
final class PageStore {
    private static final int BLOCK_BYTES = 64 << 10;

    private final BufferPool buffers;
    private final List<byte[]> blocks = new ArrayList<>();
    private long size;

    PageStore(BufferPool buffers) {
        this.buffers = buffers;
    }

    long size() {
        return size;
    }

    void add(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            int at = (int) (size % BLOCK_BYTES);
            if (at == 0) {
                blocks.add(buffers.atLeast(BLOCK_BYTES, BufferPool.NONE));
            }
            int step = Math.min(bytes.length - done, BLOCK_BYTES - at);
            System.arraycopy(bytes, done, blocks.get(blocks.size() - 1), at, step);
            done += step;
            size += step;
        }
    }

    void writeTo(OutputStream out, long start, int length) throws IOException {
        for (long next = start; next < start + length; ) {
            int at = (int) (next % BLOCK_BYTES);
            int step = (int) Math.min(start + length - next, BLOCK_BYTES - at);
            out.write(blocks.get((int) (next / BLOCK_BYTES)), at, step);
            next += step;
        }
    }

    void clear() {
        blocks.forEach(buffers::release);
        blocks.clear();
        size = 0;
    }
}
