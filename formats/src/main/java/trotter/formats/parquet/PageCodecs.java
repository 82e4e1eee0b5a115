package trotter.formats.parquet;

import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.CompressionCodec;
import trotter.formats.compression.BlockCodec;
import trotter.formats.compression.Brotli;
import trotter.formats.typed.BufferPool;

/** Decompresses pages. */
final class PageCodecs {
    private PageCodecs() {}

    static boolean supports(CompressionCodec codec) {
        return codec == CompressionCodec.BROTLI ? Brotli.isAvailable() : codec != CompressionCodec.LZO;
    }
    /** Fills the start of a page with exactly {@code size} bytes. Both arrays are from a {@link BufferPool}. */
    static void decompress(CompressionCodec codec, byte[] stored, int from, int length, byte[] page, int size)
            throws IOException {
        if (size == 0) {
            return;
        }
        long made = switch (codec) {
            case SNAPPY -> BlockCodec.SNAPPY.decompress(stored, from, length, page, size);
            case ZSTD -> BlockCodec.ZSTD.decompress(stored, from, length, page, size);
            case LZ4_RAW -> BlockCodec.LZ4.decompress(stored, from, length, page, size);
            case GZIP -> BlockCodec.GZIP.decompress(stored, from, length, page, size);
            case BROTLI -> BlockCodec.BROTLI.decompress(stored, from, length, page, size);
            case LZ4 -> hadoopLz4(stored, from, length, page, size);
            default -> {
                System.arraycopy(stored, from, page, 0, Math.min(length, size));
                yield length;
            }
        };
        if (made != size) {
            throw new IOException("a page does not have its stated size");
        }
    }

    /** Blocks that each follow two lengths. Some writers gave this codec's name to a single bare block. */
    private static int hadoopLz4(byte[] stored, int from, int length, byte[] page, int size) {
        ByteBuffer blocks = ByteBuffer.wrap(stored, from, length);
        if (length < 8 || Integer.compareUnsigned(blocks.getInt(from), size) > 0) {
            return new Lz4Decompressor().decompress(stored, from, length, page, 0, size);
        }
        int made = 0;
        while (blocks.hasRemaining()) {
            for (int end = made + blocks.getInt(); made < end; ) {
                int block = blocks.getInt();
                made += new Lz4Decompressor().decompress(stored, blocks.position(), block, page, made, size - made);
                blocks.position(blocks.position() + block);
            }
        }
        return made;
    }
}
