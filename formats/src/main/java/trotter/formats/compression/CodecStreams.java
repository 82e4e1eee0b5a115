package trotter.formats.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;

/** Opens each codec's streams. Kept apart so that the libraries load only when used; see Start-up in docs/architecture.md. */
final class CodecStreams {
    static final int BUFFER_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 512;

    /** The most that {@code zstd --long} takes. The library's default refuses a window over 128 MB. */
    private static final int LARGEST_WINDOW_BITS = 31;

    private CodecStreams() {}

    /** The stream must support {@code mark}. Files that were joined with {@code cat} are read to their end. */
    static InputStream decompress(Codec codec, InputStream stored) throws IOException {
        return switch (codec) {
            // The JDK's reader takes a damaged second member for the end of the file.
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(stored)
                        .setDecompressConcatenated(true)
                        .setOnMemberEnd(member -> skipZeros(stored))
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(stored, true);
            case DEFLATE -> new Zlib(stored);
            case ZSTD -> new ZstdInputStreamNoFinalizer(stored).setLongMax(LARGEST_WINDOW_BITS);
            // Hadoop and other programs give different formats the same extensions.
            case SNAPPY ->
                startsAs(FramedSnappyCompressorInputStream::matches, stored)
                        ? new FramedSnappyCompressorInputStream(stored)
                        : new HadoopBlockInputStream(stored, new SnappyDecompressor());
            case LZ4 ->
                startsAs(CodecStreams::isLz4Frame, stored)
                        ? new FramedLZ4CompressorInputStream(stored, true)
                        : new HadoopBlockInputStream(stored, new Lz4Decompressor());
            case BROTLI -> startsAs(CodecStreams::isPlainText, stored) ? stored : Brotli.decompress(stored);
        };
    }

    static OutputStream compress(Codec codec, OutputStream file) throws IOException {
        OutputStream buffered = new BufferedOutputStream(file, BUFFER_BYTES) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
        return switch (codec) {
            case GZIP -> new GZIPOutputStream(buffered, BUFFER_BYTES);
            case BZIP2 -> new BZip2CompressorOutputStream(buffered);
            case DEFLATE -> new DeflaterOutputStream(buffered);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(buffered).setChecksum(true);
            case SNAPPY -> new SnappyHadoopStreams().createOutputStream(buffered);
            case LZ4 -> new Lz4HadoopStreams().createOutputStream(buffered);
            case BROTLI -> Brotli.compress(buffered);
        };
    }

    private static boolean startsAs(BiPredicate<byte[], Integer> signature, InputStream stored) throws IOException {
        stored.mark(SIGNATURE_BYTES);
        byte[] start = stored.readNBytes(SIGNATURE_BYTES);
        stored.reset();
        return signature.test(start, start.length);
    }

    /** The data may follow a frame that is to be skipped, whose magic numbers end in the same three bytes. */
    private static boolean isLz4Frame(byte[] start, int length) {
        return FramedLZ4CompressorInputStream.matches(start, length)
                || (length > 3 && start[1] == 0x2A && start[2] == 0x4D && start[3] == 0x18);
    }

    /**
     * Brotli has no magic number, and text may be named like {@code example.com.br}. But only an empty stream, of a byte or
     * two, starts without control characters other than line ends and delimiters.
     */
    private static boolean isPlainText(byte[] start, int length) {
        return length > 2
                && IntStream.range(0, length)
                        .noneMatch(i -> start[i] >= 0 && start[i] < ' ' && "\1\t\n\r".indexOf(start[i]) < 0);
    }

    /** Tapes and some transfers pad a file to whole blocks, which the gzip command accepts. */
    private static void skipZeros(InputStream stored) throws IOException {
        do {
            stored.mark(1);
        } while (stored.read() == 0);
        stored.reset();
    }

    /** The JDK's reader stops after one stream, and would drop any that follow. */
    private static final class Zlib extends InflaterInputStream {
        Zlib(InputStream stored) {
            super(stored);
        }

        @Override
        public int read(byte[] target, int from, int length) throws IOException {
            try {
                while (length > 0) {
                    int count = inf.inflate(target, from, length);
                    if (count > 0) {
                        return count;
                    } else if (inf.needsDictionary()) {
                        throw new IOException("it needs a dictionary");
                    } else if (!inf.finished()) {
                        fill();
                    } else if (!startNext()) {
                        return -1;
                    }
                }
                return 0;
            } catch (DataFormatException damage) {
                throw new IOException(damage.getMessage(), damage);
            }
        }

        private boolean startNext() throws IOException {
            int left = inf.getRemaining();
            if (left == 0) {
                len = in.read(buf);
                left = len;
            }
            if (left > 0) {
                inf.reset();
                inf.setInput(buf, len - left, left);
            }
            return left > 0;
        }
    }
}
