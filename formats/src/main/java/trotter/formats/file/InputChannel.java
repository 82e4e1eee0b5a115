package trotter.formats.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads a file up to a set size, and adds up the bytes. */
final class InputChannel implements SeekableByteChannel {
    static final long TO_THE_END = Long.MAX_VALUE;

    private final SeekableByteChannel channel;
    private final long end;
    private final @Nullable AtomicLong count;
    private long position;

    InputChannel(SeekableByteChannel channel, long end, @Nullable AtomicLong count) {
        this.channel = channel;
        this.end = end;
        this.count = count;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position >= end) {
            return -1;
        }
        int limit = target.limit();
        int read;
        try {
            read = channel.read(target.limit(target.position() + (int) Math.min(target.remaining(), end - position)));
        } finally {
            target.limit(limit);
        }
        position += Math.max(0, read);
        if (count != null) {
            count.addAndGet(Math.max(0, read));
        }
        return read;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        return channel.write(source);
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
        channel.position(position);
        this.position = position;
        return this;
    }

    @Override
    public long size() throws IOException {
        return end == TO_THE_END ? channel.size() : end;
    }

    @Override
    public SeekableByteChannel truncate(long size) throws IOException {
        channel.truncate(size);
        return this;
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
