package trotter.formats.compression;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** The only class that names the compression libraries, so that plain files load none of them. */
final class Streams {
    static final int BUFFER_BYTES = 1 << 16;

    private Streams() {}

    /** The stream must support {@code mark}. Files that were joined with {@code cat} are read to their end. */
    static InputStream decompress(Codec codec, InputStream stored) throws IOException {
        return switch (codec) {
            // The JDK's reader takes a damaged second member for the end of the file.
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(stored)
                        .setDecompressConcatenated(true)
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(stored, true);
            case DEFLATE -> new Zlib(stored);
            case ZSTD -> new ZstdInputStreamNoFinalizer(stored);
            case SNAPPY -> new HadoopBlocks.Reader(stored, new SnappyDecompressor());
            case LZ4 ->
                isLz4Frame(stored)
                        ? new FramedLZ4CompressorInputStream(stored, true)
                        : new HadoopBlocks.Reader(stored, new Lz4Decompressor());
        };
    }

    static OutputStream compress(Codec codec, OutputStream file) throws IOException {
        OutputStream buffered = new BufferedOutputStream(file, BUFFER_BYTES);
        return switch (codec) {
            case GZIP -> new GZIPOutputStream(buffered, BUFFER_BYTES);
            case BZIP2 -> new BZip2CompressorOutputStream(buffered);
            case DEFLATE -> new DeflaterOutputStream(buffered);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(buffered).setChecksum(true);
            case SNAPPY -> new HadoopBlocks.Writer(buffered, new SnappyCompressor());
            case LZ4 -> new HadoopBlocks.Writer(buffered, new Lz4Compressor());
        };
    }

    /** Hadoop and the lz4 command give different formats the same extension. */
    private static boolean isLz4Frame(InputStream stored) throws IOException {
        stored.mark(Integer.BYTES);
        byte[] start = stored.readNBytes(Integer.BYTES);
        stored.reset();
        return FramedLZ4CompressorInputStream.matches(start, start.length);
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
