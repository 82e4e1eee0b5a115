package trotter.formats.typed;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;

/** The part of a file that was read last. It still works once it is closed, by opening the file for each read. */
public final class FileWindow implements Closeable {
    /** A channel copies through a native buffer of the size that is asked for, which should stay in the cache. */
    private static final int MOST_READ_BYTES = 256 << 10;

    private static final int LOCAL_READ_AHEAD = 64 << 10;

    /** Each step to another part of a remote file may start a new request. */
    private static final int REMOTE_READ_AHEAD = 4 << 20;

    /** The window whose channel this one reads through. */
    private final FileWindow owner;

    private final DataFile file;
    private final BufferPool buffers;
    private @Nullable SeekableByteChannel channel;
    private byte[] data = BufferPool.NONE;
    private long start;
    private int length;

    public FileWindow(DataFile file, BufferPool buffers) throws IOException {
        this.file = file;
        this.buffers = buffers;
        this.channel = file.open();
        this.owner = this;
    }

    private FileWindow(FileWindow owner) {
        this.file = owner.file;
        this.buffers = owner.buffers;
        this.owner = owner;
    }

    /** A window with a buffer of its own, on the same open file. It needs only to be released. */
    public FileWindow another() {
        return new FileWindow(owner);
    }

    /** How many bytes are worth reading at once. */
    public int readAhead() {
        return file.place().isLocal() ? LOCAL_READ_AHEAD : REMOTE_READ_AHEAD;
    }

    /** Valid until the next read. */
    public byte[] data() {
        return data;
    }

    /** Returns where these bytes of the file now are in {@link #data}. */
    public int read(long position, int count) throws IOException {
        return read(position, count, position);
    }

    /** The same, but if it has to read the file, it reads ahead towards a limit. */
    public int read(long position, int count, long limit) throws IOException {
        if (position < 0 || count < 0 || count > file.bytes() - position) {
            throw new EOFException("a part of it lies outside it");
        }
        int held = position < start ? 0 : (int) Math.max(0, start + length - position);
        if (held >= count) {
            return length - held;
        }
        int size = (int) Math.max(count, Math.min(Math.min(limit, file.bytes()) - position, readAhead()));
        // Keeping what is held spares a step back, for which an object store starts a new request.
        byte[] target = buffers.atLeast(size, data);
        System.arraycopy(data, length - held, target, 0, held);
        data = target;
        start = position;
        length = held;
        if (owner.channel != null) {
            fill(owner.channel, size);
        } else {
            try (SeekableByteChannel reopened = file.open()) {
                fill(reopened, size);
            }
        }
        return 0;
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
    public void release() {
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
