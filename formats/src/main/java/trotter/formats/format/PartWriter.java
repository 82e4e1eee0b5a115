package trotter.formats.format;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;

/**
 * A part file that is written as one stream of bytes. Its buffer and its compressor count against the memory budget. Once
 * that has been short, it compresses each buffer by itself, and the file is a series of compressed streams.
 */
public abstract class PartWriter implements BatchWriter {
    private static final int WRITE_BYTES = 1 << 16;

    /** Text that is compressed by itself should be long. With a batch more, this much fills a block of bzip2. */
    private static final int STREAM_BYTES = 600_000;

    protected final Destination destination;
    private final @Nullable Codec codec;
    private final OutputStream file;
    private final WriterMemory.Share memory;
    private TextBuffer pending = new TextBuffer();
    private @Nullable OutputStream compressor;
    private boolean keepsCompressor = true;
    private boolean started;
    private boolean closed;

    /** Whether this part will follow others in a single file. */
    private final boolean follows;

    protected PartWriter(Destination destination, String part, @Nullable Codec usual, TaskContext task) {
        this.destination = destination;
        follows = destination.single() && !part.endsWith("-00000");
        codec = destination.single() ? Codec.ofName(destination.target().name()) : usual;
        try {
            file = destination.create(codec == null ? part : part + codec.extension());
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
        memory = task.writerMemory().share(this::free);
    }

    /** Adds the bytes of some rows to those that wait to be written. */
    protected abstract void print(Batch rows, TextBuffer bytes) throws IOException;

    /** The same for rows whose text may not fit in memory. This buffer writes as it fills, so no value is held whole. */
    protected void printHuge(Batch rows, TextBuffer bytes) throws IOException {
        print(rows, bytes);
    }

    @Override
    public final void write(Batch rows) {
        rows.inPieces(piece -> {
            writePiece(piece);
            memory.hold(pending.array().length + (codec == null || compressor == null ? 0 : codec.compressorBytes()));
            return true;
        });
    }

    private void writePiece(Batch rows) {
        try {
            if (rows.isHuge()) {
                pending.drainTo(out());
                TextBuffer passing = new TextBuffer(this::pass);
                printHuge(rows, passing);
                passing.flush();
            } else {
                print(rows, pending);
            }
            if (keepsCompressor && pending.size() >= WRITE_BYTES) {
                pending.drainTo(out());
            } else if (pending.size() >= STREAM_BYTES) {
                endStream();
            }
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    private void pass(byte[] data, int from, int length) {
        try {
            out().write(data, from, length);
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    private OutputStream out() throws IOException {
        started = true;
        if (compressor == null && codec != null) {
            compressor = codec.compress(file);
        }
        return compressor == null ? file : compressor;
    }

    private void endStream() throws IOException {
        if (pending.size() > 0 || !started) {
            pending.drainTo(out());
        }
        if (compressor != null) {
            OutputStream ending = compressor;
            compressor = null;
            ending.close();
        }
    }

    private void free() {
        try {
            if (codec == null || codec.compressorBytes() == 0) {
                pending.drainTo(out());
            } else {
                keepsCompressor = false;
                endStream();
            }
            pending = new TextBuffer();
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    /** Adds a line that comes before any rows of a file. */
    protected final void writeHeader(byte[] line) {
        pending.append(line, 0, follows ? 0 : line.length);
    }

    @Override
    public final void finish() {
        try {
            memory.hold(0);
            endStream();
            file.close();
            closed = true;
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    public final void close() {
        memory.close();
        if (!closed) {
            closed = true;
            try (file) {
                if (compressor != null) {
                    compressor.close();
                }
            } catch (IOException ignored) {
                // The part is being thrown away, for a reason that is already reported.
            }
        }
    }
}
