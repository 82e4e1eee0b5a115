package trotter.formats.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes are produced a chunk at a time. */
public abstract class ChunkedInputStream extends InputStream {
    private @Nullable ByteBuffer chunk = ByteBuffer.allocate(0);

    /** The next bytes, which may be none, or null at the end. The last chunk has been read, so its array may be reused. */
    protected abstract @Nullable ByteBuffer nextChunk() throws IOException;

    @Override
    public final int read() throws IOException {
        return BulkStreams.readOne(this);
    }

    @Override
    public final int read(byte[] target, int from, int length) throws IOException {
        while (chunk != null && !chunk.hasRemaining()) {
            chunk = nextChunk();
        }
        if (chunk == null) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(target, from, count);
        return count;
    }
}
