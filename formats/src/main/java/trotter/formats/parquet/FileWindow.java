package trotter.formats.parquet;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.formats.typed.BufferPool;

/** The part of a file that was read last. It still works once it is closed, by opening the file for each read. */
final class FileWindow implements Closeable {
    /** A channel copies through a native buffer of the size that is asked for, which should stay in the cache. */
    private static final int MOST_READ_BYTES = 256 << 10;

    private final DataFile file;
    private final BufferPool buffers;
    private @Nullable SeekableByteChannel channel;
    private byte[] data = BufferPool.NONE;
    private long start;
    private int length;

    FileWindow(DataFile file, BufferPool buffers) throws IOException {
        this.file = file;
        this.buffers = buffers;
        this.channel = file.open();
    }

    /** Valid until the next read. */
    byte[] data() {
        return data;
    }

    /** Returns where these bytes of the file now are in {@link #data}. */
    int read(long position, int count) throws IOException {
        if (position < 0 || count < 0 || count > file.bytes() - position) {
            throw new EOFException("a part of it lies outside it");
        }
        int held = position < start ? 0 : (int) Math.max(0, start + length - position);
        if (held >= count) {
            return length - held;
        }
        // Keeping what is held spares a step back, for which an object store starts a new request.
        byte[] target = buffers.atLeast(count, data);
        System.arraycopy(data, length - held, target, 0, held);
        data = target;
        start = position;
        length = held;
        if (channel != null) {
            fill(channel, count);
        } else {
            try (SeekableByteChannel reopened = file.open()) {
                fill(reopened, count);
            }
        }
        return 0;
    }

    /** Metadata, in bytes of its own. */
    ThriftStruct struct(long position, int count) throws IOException {
        int at = read(position, count);
        return new ThriftStruct(Arrays.copyOfRange(data, at, at + count), 0, count);
    }

    private void fill(SeekableByteChannel from, int count) throws IOException {
        from.position(start + length);
        while (length < count) {
            int read = from.read(ByteBuffer.wrap(data, length, Math.min(count - length, MOST_READ_BYTES)));
            if (read < 0) {
                throw new EOFException();
            }
            length += read;
        }
    }

    /** Gives up its buffer. A later read takes a new one. */
    void release() {
        buffers.release(data);
        data = BufferPool.NONE;
        length = 0;
    }

    @Override
    public void close() throws IOException {
        SeekableByteChannel open = channel;
        release();
        channel = null;
        if (open != null) {
            open.close();
        }
    }
}
