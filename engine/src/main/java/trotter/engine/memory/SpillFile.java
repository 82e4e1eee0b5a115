package trotter.engine.memory;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Blocks on disk, which threads append and read at once. It takes a file from its folder on first use. */
public final class SpillFile implements AutoCloseable {
    /** The JDK keeps a native buffer for each thread as large as its largest transfer. */
    private static final int TRANSFER_BYTES = 1 << 20;

    private final SpillFolder folder;
    private final LongConsumer spilled;
    private SpillFolder.@Nullable OpenFile open;
    private boolean closed;

    /** @param spilled counts the bytes written */
    public SpillFile(SpillFolder folder, LongConsumer spilled) {
        this.folder = folder;
        this.spilled = spilled;
    }

    /** Returns the block's position. */
    public long append(byte[] block) {
        return append(block, block.length);
    }

    /** The same for the first bytes of an array. */
    public long append(byte[] block, int length) {
        spilled.accept(length);
        try {
            SpillFolder.OpenFile file = file();
            long position = file.size.getAndAdd(length);
            for (int done = 0; done < length; ) {
                done += file.channel.write(part(block, done, length), position + done);
            }
            return position;
        } catch (IOException failure) {
            throw folder.failed(failure);
        }
    }

    public byte[] read(long position, int length) {
        byte[] block = new byte[length];
        try {
            for (int done = 0; done < length; ) {
                int read = file().channel.read(part(block, done, length), position + done);
                if (read < 0) {
                    throw new EOFException("the file was cut short");
                }
                done += read;
            }
        } catch (IOException failure) {
            throw folder.failed(failure);
        }
        return block;
    }

    @Override
    public synchronized void close() {
        SpillFolder.OpenFile file = closed ? null : open;
        closed = true;
        try {
            if (file != null) {
                folder.release(file);
            }
        } catch (IOException failure) {
            throw folder.failed(failure);
        }
    }

    private static ByteBuffer part(byte[] block, int from, int end) {
        return ByteBuffer.wrap(block, from, Math.min(TRANSFER_BYTES, end - from));
    }

    private synchronized SpillFolder.OpenFile file() throws IOException {
        if (open == null) {
            open = folder.acquire();
        } else if (closed) {
            throw new ClosedChannelException();
        }
        return open;
    }
}
