package trotter.formats.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.SpillFile;
import trotter.engine.spill.Spiller;
import trotter.formats.typed.BufferPool;

/** Bytes that wait for their place in the file, in the order in which they were made. The earlier ones may be on disk. */
final class PageStore {
    private static final int BLOCK_BYTES = 64 << 10;

    private final BufferPool buffers;
    private final Spiller spiller;
    private final List<byte[]> blocks = new ArrayList<>();
    private @Nullable SpillFile file;
    private long spilled;
    private long held;

    PageStore(BufferPool buffers, Spiller spiller) {
        this.buffers = buffers;
        this.spiller = spiller;
    }

    long size() {
        return spilled + held;
    }

    long heldBytes() {
        return held;
    }

    void add(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            int at = (int) (held % BLOCK_BYTES);
            if (at == 0) {
                blocks.add(buffers.atLeast(BLOCK_BYTES, BufferPool.NONE));
            }
            int step = Math.min(bytes.length - done, BLOCK_BYTES - at);
            System.arraycopy(bytes, done, blocks.get(blocks.size() - 1), at, step);
            done += step;
            held += step;
        }
    }

    void spill() {
        long end = size();
        for (byte[] block : blocks) {
            file = file == null ? spiller.newFile() : file;
            int length = (int) Math.min(BLOCK_BYTES, end - spilled);
            file.append(Arrays.copyOf(block, length));
            spilled += length;
        }
        releaseBlocks();
    }

    void writeTo(OutputStream out, long start, int length) throws IOException {
        long next = start;
        long end = start + length;
        while (file != null && next < Math.min(end, spilled)) {
            int step = (int) Math.min(Math.min(end, spilled) - next, BLOCK_BYTES);
            out.write(file.read(next, step));
            next += step;
        }
        while (next < end) {
            int at = (int) ((next - spilled) % BLOCK_BYTES);
            int step = (int) Math.min(end - next, BLOCK_BYTES - at);
            out.write(blocks.get((int) ((next - spilled) / BLOCK_BYTES)), at, step);
            next += step;
        }
    }

    void clear() {
        releaseBlocks();
        spilled = 0;
        if (file != null) {
            file.close();
            file = null;
        }
    }

    private void releaseBlocks() {
        blocks.forEach(buffers::release);
        blocks.clear();
        held = 0;
    }
}
