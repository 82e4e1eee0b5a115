package trotter.formats.compression;

import io.airlift.compress.Decompressor;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.ChunkedInputStream;

/**
 * Reads Hadoop's framing for snappy and lz4. A block is its plain length and then chunks that add up to it; a chunk is its
 * stored length and its bytes. Lengths are big-endian ints.
 *
 * <p>Aircompressor writes this framing for us, but its readers would not do. They take a file that is cut after a block's
 * length, or between two chunks, for a whole one, and they allocate whatever length a damaged file states. A guard
 * around them would have to follow the framing itself to know where a block ends, and that is all that this class does.
 */
final class HadoopBlockInputStream extends ChunkedInputStream {
    /** Snappy shrinks data at most 22 times and lz4 255 times. */
    private static final int BEST_RATIO = 256;

    private final DataInputStream stored;
    private final Decompressor decompressor;
    private byte[] plain = new byte[0];

    private int blockLeft;

    HadoopBlockInputStream(InputStream stored, Decompressor decompressor) {
        this.stored = new DataInputStream(stored);
        this.decompressor = decompressor;
    }

    @Override
    protected @Nullable ByteBuffer nextChunk() throws IOException {
        while (blockLeft == 0) {
            int first = stored.read();
            if (first < 0) {
                return null;
            }
            blockLeft = first << 24 | stored.readUnsignedByte() << 16 | stored.readUnsignedShort();
        }
        int length = stored.readInt();
        if (length <= 0 || blockLeft < 0) {
            throw new IOException("it is neither in Hadoop's framing nor in the format's present one");
        }
        // Unlike an array of the stated length, this takes no more memory than the file has bytes.
        byte[] chunk = stored.readNBytes(length);
        if (chunk.length < length) {
            throw new EOFException();
        }
        int most = (int) Math.min(blockLeft, (long) BEST_RATIO * length);
        plain = plain.length < most ? new byte[most] : plain;
        int end = decompressor.decompress(chunk, 0, length, plain, 0, most);
        blockLeft -= end;
        return ByteBuffer.wrap(plain, 0, end);
    }
}
