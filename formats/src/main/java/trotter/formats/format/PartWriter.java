package trotter.formats.format;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;

/** A part file that is written as one stream of bytes. */
public abstract class PartWriter implements BatchWriter {
    private static final int WRITE_BYTES = 1 << 16;

    protected final Destination destination;
    private final TextBuffer pending = new TextBuffer();
    private final OutputStream file;
    private final OutputStream out;
    private boolean closed;

    protected PartWriter(Destination destination, String part, @Nullable Codec usual) {
        this.destination = destination;
        Codec codec = destination.single() ? Codec.ofName(destination.target().name()) : usual;
        try {
            file = destination.create(codec == null ? part : part + codec.extension());
            out = codec == null ? file : codec.compress(file);
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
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
            return true;
        });
    }

    private void pass(byte[] data, int from, int length) {
        try {
            out.write(data, from, length);
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    private void writePiece(Batch rows) {
        try {
            if (rows.isHuge()) {
                pending.drainTo(out);
                TextBuffer passing = new TextBuffer(this::pass);
                printHuge(rows, passing);
                passing.flush();
            } else {
                print(rows, pending);
            }
            if (pending.size() >= WRITE_BYTES) {
                pending.drainTo(out);
            }
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    /** Adds a line that comes before any rows. */
    protected final void writeHeader(byte[] line) {
        pending.append(line, 0, line.length);
    }

    @Override
    public final void finish() {
        try {
            pending.drainTo(out);
            out.close();
            closed = true;
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    public final void close() {
        if (!closed) {
            closed = true;
            try (file) {
                out.close();
            } catch (IOException ignored) {
                // The part is being thrown away, for a reason that is already reported.
            }
        }
    }
}
