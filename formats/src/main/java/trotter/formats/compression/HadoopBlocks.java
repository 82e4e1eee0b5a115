package trotter.formats.compression;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Hadoop's framing for snappy and lz4. A block is its plain length and then chunks that add up to it; a chunk is its
 * stored length and its bytes. Lengths are big-endian ints.
 */
final class HadoopBlocks {
    /** Fits the 256 KB buffers with which Hadoop reads. */
    private static final int BLOCK_BYTES = 1 << 17;

    /** Snappy shrinks data at most 22 times and lz4 255 times. */
    private static final int BEST_RATIO = 256;

    private HadoopBlocks() {}

    static final class Reader extends InputStream {
        private final DataInputStream stored;
        private final Decompressor decompressor;
        private byte[] plain = new byte[0];
        private int at;
        private int end;
        private int blockLeft;

        Reader(InputStream stored, Decompressor decompressor) {
            this.stored = new DataInputStream(stored);
            this.decompressor = decompressor;
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? plain[at++] & 0xFF : -1;
        }

        @Override
        public int read(byte[] target, int from, int length) throws IOException {
            if (!hasMore()) {
                return -1;
            }
            int count = Math.min(length, end - at);
            System.arraycopy(plain, at, target, from, count);
            at += count;
            return count;
        }

        private boolean hasMore() throws IOException {
            while (at == end) {
                if (blockLeft != 0) {
                    readChunk();
                    continue;
                }
                int first = stored.read();
                if (first < 0) {
                    return false;
                }
                blockLeft = first << 24 | stored.readUnsignedByte() << 16 | stored.readUnsignedShort();
            }
            return true;
        }

        private void readChunk() throws IOException {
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
            at = 0;
            end = decompressor.decompress(chunk, 0, length, plain, 0, most);
            blockLeft -= end;
        }
    }

    static final class Writer extends OutputStream {
        private final DataOutputStream stored;
        private final Compressor compressor;
        private final byte[] chunk;

        Writer(OutputStream stored, Compressor compressor) {
            this.stored = new DataOutputStream(stored);
            this.compressor = compressor;
            this.chunk = new byte[compressor.maxCompressedLength(BLOCK_BYTES)];
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] plain, int from, int length) throws IOException {
            for (int done = 0; done < length; done += BLOCK_BYTES) {
                int size = Math.min(BLOCK_BYTES, length - done);
                int packed = compressor.compress(plain, from + done, size, chunk, 0, chunk.length);
                stored.writeInt(size);
                stored.writeInt(packed);
                stored.write(chunk, 0, packed);
            }
        }

        @Override
        public void close() throws IOException {
            stored.close();
        }
    }
}
