package trotter.formats.compression;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import trotter.engine.spill.Spiller;
import trotter.formats.file.ChunkedInputStream;
import trotter.formats.file.ReadAhead;

/** Decompresses a stream on an idle core, while the task's own parses it and runs the steps. */
final class ReadAheadInputStream extends ChunkedInputStream {
    private static final int CHUNK_BYTES = 1 << 18;

    private final InputStream content;
    private final ReadAhead<ByteBuffer> chunks;

    /** A failure that waits until the bytes before it have been read. */
    private @Nullable IOException failure;

    ReadAheadInputStream(InputStream content, Spiller job) {
        this.content = content;
        this.chunks = new ReadAhead<>(this::cut, job, 1, CHUNK_BYTES);
    }

    private @Nullable Callable<ByteBuffer> cut() throws IOException {
        byte[] chunk = new byte[CHUNK_BYTES];
        int length = 0;
        try {
            for (int count = 0; failure == null && count >= 0 && length < chunk.length; length += Math.max(0, count)) {
                count = content.read(chunk, length, chunk.length - length);
            }
        } catch (IOException damage) {
            failure = damage;
        }
        if (length == 0 && failure != null) {
            throw failure;
        }
        ByteBuffer bytes = ByteBuffer.wrap(chunk, 0, length);
        return length == 0 ? null : () -> bytes;
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        return chunks.next();
    }

    @Override
    public void close() throws IOException {
        chunks.close();
        content.close();
    }
}
