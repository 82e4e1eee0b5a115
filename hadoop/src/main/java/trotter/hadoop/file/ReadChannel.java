package trotter.hadoop.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;

/**
 * Reads a file with positioned reads, so that the server sends only what is asked for, as suits footers and columns.
 * After many consecutive bytes it switches to streaming, in which the server sends ahead.
 */
final class ReadChannel implements SeekableByteChannel {
    /** The smallest request, since each costs a round trip. */
    private static final int WINDOW_BYTES = 1 << 16;

    private static final long STREAM_AFTER_BYTES = 1 << 20;

    private final Connection connection;
    private final String path;
    private final FSDataInputStream in;
    private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
    private long windowStart;
    private long position;
    private long runStart;
    private long runEnd;
    private long size = -1;
    private boolean open = true;

    ReadChannel(Connection connection, String path, FSDataInputStream in) {
        this.connection = connection;
        this.path = path;
        this.in = in;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (!target.hasRemaining()) {
            return 0;
        }
        int count;
        if (position >= windowStart && position < windowStart + window.limit()) {
            count = (int) Math.min(target.remaining(), windowStart + window.limit() - position);
            target.put(window.slice((int) (position - windowStart), count));
        } else if (target.hasArray() && target.remaining() >= WINDOW_BYTES) {
            count = fetch(target);
        } else {
            windowStart = position;
            try {
                count = fetch(window.clear());
            } finally {
                window.flip();
            }
            return count == 0 ? -1 : read(target);
        }
        position += count;
        return count == 0 ? -1 : count;
    }

    /** Fills the buffer from the position on, as far as the file goes. */
    private int fetch(ByteBuffer target) throws IOException {
        runStart = position == runEnd ? runStart : position;
        runEnd = position;
        try {
            boolean streaming = runEnd - runStart >= STREAM_AFTER_BYTES;
            if (streaming && in.getPos() != position) {
                in.seek(position);
            }
            while (target.hasRemaining()) {
                int offset = target.arrayOffset() + target.position();
                int count = streaming
                        ? in.read(target.array(), offset, target.remaining())
                        : in.read(runEnd, target.array(), offset, target.remaining());
                if (count <= 0) {
                    break;
                }
                target.position(target.position() + count);
                runEnd += count;
            }
        } catch (IOException | RuntimeException failure) {
            throw connection.explain(path, failure);
        }
        return (int) (runEnd - position);
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long wanted) {
        position = wanted;
        return this;
    }

    @Override
    public long size() throws IOException {
        if (size < 0) {
            size = in instanceof HdfsDataInputStream known
                    ? known.getVisibleLength()
                    : connection.call(
                            path, (files, at) -> files.getFileStatus(at).getLen());
        }
        return size;
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        in.close();
    }
}
