package trotter.formats.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import trotter.formats.compression.Brotli;
import trotter.formats.compression.SnappyDecoder;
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
            case SNAPPY -> {
                SnappyDecoder.decompress(stored, from, length, page, size);
                yield size;
            }
            case ZSTD -> Zstd.decompressByteArray(page, 0, size, stored, from, length);
            case LZ4_RAW -> new Lz4Decompressor().decompress(stored, from, length, page, 0, size);
            case LZ4 -> hadoopLz4(stored, from, length, page, size);
            case GZIP, BROTLI -> {
                InputStream bytes = new ByteArrayInputStream(stored, from, length);
                try (InputStream in = codec == CompressionCodec.GZIP
                        ? new GZIPInputStream(bytes, 1 << 16)
                        : Brotli.decompress(bytes)) {
                    // Reading to the end is what checks the sum.
                    yield in.readNBytes(page, 0, size) + (in.read() < 0 ? 0L : 1L);
                }
            }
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
