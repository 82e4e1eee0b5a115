package trotter.formats.compression;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;

/** Decompresses a block that is wholly in memory, such as a page of Parquet or a chunk of ORC. */
public enum BlockCodec {
    DEFLATE,
    GZIP,
    SNAPPY,
    LZO,
    LZ4,
    ZSTD,
    BROTLI;

    /**
     * Fills the start of {@code target} and returns the size, or fails if that is over {@code most}. Both arrays need
     * {@link SnappyDecoder#SLACK} bytes to spare.
     */
    public int decompress(byte[] block, int from, int length, byte[] target, int most) throws IOException {
        int size = switch (this) {
            case DEFLATE -> inflate(block, from, length, target, most + 1);
            case SNAPPY -> SnappyDecoder.decompress(block, from, length, target, most);
            case LZO -> new LzoDecompressor().decompress(block, from, length, target, 0, most);
            case LZ4 -> new Lz4Decompressor().decompress(block, from, length, target, 0, most);
            case ZSTD -> (int) Zstd.decompressByteArray(target, 0, most, block, from, length);
            case GZIP, BROTLI -> {
                InputStream bytes = new ByteArrayInputStream(block, from, length);
                try (InputStream in = this == GZIP ? new GZIPInputStream(bytes, 1 << 16) : Brotli.decompress(bytes)) {
                    // Reading to the end is what checks the sum.
                    yield in.readNBytes(target, 0, most + 1);
                }
            }
        };
        if (size < 0 || size > most) {
            throw new IOException("compressed data does not have its stated size");
        }
        return size;
    }

    private static int inflate(byte[] block, int from, int length, byte[] target, int room) throws IOException {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(block, from, length);
            int size = inflater.inflate(target, 0, room);
            // A writer may flush its data instead of finishing it, which leaves these two bytes last.
            boolean flushed = length > 2 && block[from + length - 1] == -1 && block[from + length - 2] == -1;
            return inflater.finished() || flushed ? size : -1;
        } catch (DataFormatException malformed) {
            throw new IOException("compressed data is malformed", malformed);
        } finally {
            inflater.end();
        }
    }
}
