package trotter.formats.compression;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.spill.Spiller;
import trotter.formats.file.ChunkedInputStream;
import trotter.formats.file.DataFile;
import trotter.formats.file.ReadAhead;

/**
 * Decodes the blocks of a bzip2 file on idle cores. If anything fails it starts again with the library alone, which either
 * reads on from the same byte or names the damage.
 */
final class ParallelBzip2InputStream extends ChunkedInputStream {
    /** A block has 900 KB of text, unless that has runs of one byte, and then up to 45 MB. */
    private static final int CHUNK_BYTES = 1 << 20;

    /** A chunk, and its share of a decoder's tables. */
    private static final int HELD_BYTES = 3 * CHUNK_BYTES;

    private final DataFile file;
    private final ReadAhead<Block> blocks;

    /** What follows the last chunk: more of its block, or after a failure the rest of the file. */
    private @Nullable InputStream rest;

    private boolean restarted;
    private long position;

    /** @param rest null if the block has no more */
    private record Block(ByteBuffer start, @Nullable InputStream rest) {}

    /** @param stored the file's bytes, which the caller closes */
    ParallelBzip2InputStream(DataFile file, InputStream stored, Spiller job) {
        this.file = file;
        Bzip2Blocks cut = new Bzip2Blocks(stored);
        blocks = new ReadAhead<>(
                () -> {
                    byte[] block = cut.next();
                    return block == null
                            ? null
                            : () -> read(CodecStreams.decompress(Codec.BZIP2, new ByteArrayInputStream(block)));
                },
                job,
                Integer.MAX_VALUE,
                HELD_BYTES);
    }

    private static Block read(InputStream content) throws IOException {
        byte[] start = new byte[CHUNK_BYTES];
        int length = content.readNBytes(start, 0, start.length);
        return new Block(ByteBuffer.wrap(start, 0, length), length < start.length ? null : content);
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        if (!restarted) {
            try {
                Block block = rest == null ? blocks.next() : read(rest);
                rest = block == null ? null : block.rest();
                position += block == null ? 0 : block.start().remaining();
                return block == null ? null : block.start();
            } catch (InterruptedIOException stopped) {
                throw stopped;
            } catch (IOException | RuntimeException failure) {
                restart();
            }
        }
        byte[] chunk = new byte[CodecStreams.BUFFER_BYTES];
        int length = Objects.requireNonNull(rest).read(chunk);
        return length < 0 ? null : ByteBuffer.wrap(chunk, 0, length);
    }

    private void restart() throws IOException {
        blocks.close();
        restarted = true;
        // Held here first, so that it is closed even if it is not bzip2.
        rest = new BufferedInputStream(file.stream(0), CodecStreams.BUFFER_BYTES);
        rest = CodecStreams.decompress(Codec.BZIP2, rest);
        rest.skipNBytes(position);
    }

    @Override
    public void close() throws IOException {
        blocks.close();
        if (rest != null) {
            rest.close();
        }
    }
}
