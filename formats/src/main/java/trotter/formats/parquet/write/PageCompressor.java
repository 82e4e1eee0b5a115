package trotter.formats.parquet.write;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Compresses the pages of one file. */
final class PageCompressor {
    private final String chosen;
    private final CompressionCodec codec;
    private @Nullable Compressor blocks;
    private byte[] stored = {};

    PageCompressor(Settings settings) {
        chosen = settings.text(Setting.PARQUET_CODEC).strip().toLowerCase(Locale.ROOT);
        codec = switch (chosen) {
            case "", "snappy" -> CompressionCodec.SNAPPY;
            case "uncompressed" -> CompressionCodec.UNCOMPRESSED;
            case "gzip" -> CompressionCodec.GZIP;
            case "zstd" -> CompressionCodec.ZSTD;
            case "lz4_raw" -> CompressionCodec.LZ4_RAW;
            default -> throw settings.invalid(Setting.PARQUET_CODEC, "snappy, gzip, zstd, lz4_raw or uncompressed");
        };
    }

    CompressionCodec codec() {
        return codec;
    }

    /** What Parquet's library puts in the name of a part. */
    String extension() {
        return switch (chosen) {
            case "", "uncompressed" -> "";
            case "gzip" -> ".gz";
            case "lz4_raw" -> ".lz4raw";
            default -> "." + chosen;
        };
    }

    long heldBytes() {
        return stored.length;
    }

    void release() {
        stored = new byte[0];
        blocks = null;
    }

    byte[] compress(byte[] page, int size) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return Arrays.copyOf(page, size);
        }
        if (codec == CompressionCodec.ZSTD) {
            return Zstd.compress(Arrays.copyOf(page, size));
        }
        if (codec == CompressionCodec.GZIP) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(bytes, 1 << 16)) {
                out.write(page, 0, size);
            }
            return bytes.toByteArray();
        }
        if (blocks == null) {
            blocks = codec == CompressionCodec.SNAPPY ? new SnappyCompressor() : new Lz4Compressor();
        }
        int most = blocks.maxCompressedLength(size);
        stored = stored.length < most ? new byte[most] : stored;
        return Arrays.copyOf(stored, blocks.compress(page, 0, size, stored, 0, stored.length));
    }
}
