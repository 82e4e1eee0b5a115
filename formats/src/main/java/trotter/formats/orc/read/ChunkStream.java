package trotter.formats.orc.read;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Words;
import trotter.formats.compression.BlockCodec;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileWindow;

/**
 * The bytes of one stream. In a compressed file they come in chunks, and each follows three bytes with its length and
 * whether it was left as it is. A chunk is read only once a byte in it, or after it, is needed.
 */
final class ChunkStream implements Seekable {
    /** A damaged length may be huge, so a larger array than this grows only as the data comes. */
    static final int TRUSTED_BYTES = 8 << 20;

    private static final int HEADER_BYTES = 3;

    private final FileWindow window;
    private final BufferPool buffers;
    private final @Nullable BlockCodec codec;
    private final int chunkBytes;
    private final long start;
    private final long limit;
    private byte[] buffer = BufferPool.NONE;

    /** The current chunk lies in this from {@link #first} up to {@link #end}. */
    private byte[] data = BufferPool.NONE;

    private int first;
    private int at;
    private int end;

    /** Where the current chunk, if any, and the next one are in the file. */
    private long chunk = -1;

    private long nextChunk;

    /** The bytes after the current chunk that are to be skipped. */
    private long skipped;

    private byte[] joined = BufferPool.NONE;
    private byte[] taken = BufferPool.NONE;

    ChunkStream(
            FileWindow window, BufferPool buffers, @Nullable BlockCodec codec, int chunkBytes, long start, long bytes) {
        this.window = window;
        this.buffers = buffers;
        this.codec = codec;
        this.chunkBytes = chunkBytes;
        this.start = start;
        this.limit = start + bytes;
        this.nextChunk = start;
    }

    /** The most that its buffers take. */
    long workingBytes() {
        return Math.min(limit - start, Math.max(chunkBytes, window.readAhead())) + (limit > start ? chunkBytes : 0);
    }

    int next() throws IOException {
        if (at == end) {
            fill();
        }
        return data[at++] & 0xFF;
    }

    long varint() throws IOException {
        long value = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            RunDecoder.require(shift < Long.SIZE);
            next = next();
            value |= (long) (next & 0x7F) << shift;
        }
        return value;
    }

    /** Reads a few bytes, and returns where they are in {@link #taken}, with room after them for a word. */
    int take(int count) throws IOException {
        if (count <= end - at) {
            taken = data;
            at += count;
            return at - count;
        }
        joined = joined.length < count + Long.BYTES ? new byte[count + Long.BYTES] : joined;
        taken = joined;
        copy(joined, 0, count);
        return 0;
    }

    /** Valid until the next read. */
    byte[] taken() {
        return taken;
    }

    /** Reads bytes into a new array, which has {@link Words#SLACK} after them. */
    byte[] read(int count) throws IOException {
        byte[] bytes = BufferPool.NONE;
        int done = 0;
        do {
            int size = (int) Math.min(count, Math.max(Math.max(TRUSTED_BYTES, limit - nextChunk), 2L * done));
            bytes = Arrays.copyOf(bytes, Math.addExact(size, Words.SLACK));
            copy(bytes, done, size);
            done = size;
        } while (done < count);
        return bytes;
    }

    byte[] readAll() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        while (nextChunk < limit) {
            load();
            all.write(data, at, end - at);
        }
        buffers.release(buffer);
        return all.toByteArray();
    }

    void skip(long count) {
        int here = (int) Math.min(count, end - at);
        at += here;
        skipped += count - here;
    }

    @Override
    public int positions() {
        return codec == null ? 1 : 2;
    }

    @Override
    public void seek(LongSupplier positions) {
        long target = codec == null ? start : start + positions.getAsLong();
        long offset = positions.getAsLong();
        ProtoMessage.require(target >= start && offset >= 0 && offset <= (codec == null ? limit - start : chunkBytes));
        if (target != chunk) {
            chunk = -1;
            nextChunk = target;
            end = first;
        }
        at = first;
        skipped = 0;
        skip(offset);
    }

    /** Gives up its buffers. It can be read again after a {@link #seek}. */
    void release() {
        buffers.release(buffer);
        window.release();
        buffer = BufferPool.NONE;
        data = buffer;
        taken = buffer;
        chunk = -1;
    }

    private void copy(byte[] target, int from, int to) throws IOException {
        for (int done = from; done < to; ) {
            if (at == end) {
                fill();
            }
            int count = Math.min(to - done, end - at);
            System.arraycopy(data, at, target, done, count);
            at += count;
            done += count;
        }
    }

    private void fill() throws IOException {
        while (at == end) {
            long left = codec == null ? 0 : skipped;
            nextChunk += skipped - left;
            skipped = 0;
            load();
            skip(left);
        }
    }

    private void load() throws IOException {
        chunk = -1;
        long position = nextChunk;
        int length = (int) Math.max(1, Math.min(limit - position, window.readAhead()));
        boolean plain = true;
        if (codec != null) {
            int place = fetch(position, HEADER_BYTES);
            int header = (int) Words.readUpTo(window.data(), place, HEADER_BYTES);
            position += HEADER_BYTES;
            length = header >>> 1;
            plain = (header & 1) == 1;
            RunDecoder.require(length <= chunkBytes);
        }
        first = fetch(position, length);
        data = window.data();
        end = first + length;
        if (codec != null && !plain) {
            buffer = buffers.atLeast(chunkBytes, buffer);
            end = codec.decompress(data, first, length, buffer, chunkBytes);
            data = buffer;
            first = 0;
        }
        at = first;
        chunk = nextChunk;
        nextChunk = position + length;
    }

    private int fetch(long position, int count) throws IOException {
        if (count > limit - position) {
            throw new EOFException("a stream ends too early");
        }
        return window.read(position, count, limit);
    }
}
