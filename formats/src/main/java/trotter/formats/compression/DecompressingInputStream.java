package trotter.formats.compression;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.spill.Spiller;
import trotter.formats.file.BulkStreams;
import trotter.formats.file.DataFile;

/** A compressed file's content. The libraries report damage in many ways, which become one message here. */
final class DecompressingInputStream extends InputStream {
    /** A smaller file is read before another thread could be of use. */
    private static final int LEAST_SHARED_BYTES = 1 << 18;

    private final DataFile file;
    private final Codec codec;
    private final InputStream stored;
    private @Nullable InputStream content;

    DecompressingInputStream(DataFile file, Codec codec) throws IOException {
        this.file = file;
        this.codec = codec;
        this.stored = new BufferedInputStream(file.stream(0), CodecStreams.BUFFER_BYTES);
    }

    @Override
    public int read() throws IOException {
        return BulkStreams.readOne(this);
    }

    @Override
    public int read(byte[] target, int from, int length) {
        try {
            if (content == null) {
                content = file.bytes() == 0 ? InputStream.nullInputStream() : open();
            }
            return content.read(target, from, length);
        } catch (IOException | RuntimeException damage) {
            throw file.corrupt(codec.toString(), damage instanceof IOException ? damage.getMessage() : null, damage);
        }
    }

    private InputStream open() throws IOException {
        Spiller job = file.job();
        if (job == null || file.bytes() < LEAST_SHARED_BYTES) {
            return CodecStreams.decompress(codec, stored);
        }
        return codec == Codec.BZIP2
                ? new ParallelBzip2InputStream(file, stored, job)
                : new ReadAheadInputStream(CodecStreams.decompress(codec, stored), job);
    }

    @Override
    public void close() throws IOException {
        try (stored) {
            if (content != null) {
                content.close();
            }
        }
    }
}
