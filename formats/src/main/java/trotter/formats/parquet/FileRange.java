package trotter.formats.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import trotter.formats.file.BulkStreams;

/** Part of a file, with no buffer. Several ranges share one channel, which none of them closes. */
final class FileRange extends InputStream {
    private final SeekableByteChannel channel;
    private long position;
    private final long end;

    FileRange(SeekableByteChannel channel, long start, long length) {
        this.channel = channel;
        this.position = start;
        this.end = start + length;
    }

    @Override
    public int read() throws IOException {
        return BulkStreams.readOne(this);
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
        if (position >= end) {
            return length == 0 ? 0 : -1;
        }
        int count =
                channel.position(position).read(ByteBuffer.wrap(target, from, (int) Math.min(length, end - position)));
        position += Math.max(0, count);
        return count;
    }
}
