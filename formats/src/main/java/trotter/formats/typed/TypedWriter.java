package trotter.formats.typed;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import trotter.engine.io.BatchWriter;
import trotter.engine.vector.Batch;
import trotter.formats.format.Destination;

/** A part file that a library writes. */
public abstract class TypedWriter implements BatchWriter {
    private final Destination destination;
    private final RowConformer rows;
    private final OutputStream file;
    private boolean started;

    protected TypedWriter(Destination destination, String name, RowConformer rows) {
        this.destination = destination;
        this.rows = rows;
        try {
            file = new BufferedOutputStream(destination.create(name), 1 << 16);
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    protected abstract void start(OutputStream out) throws IOException;
    /** Adds rows that conform to the file's schema. */
    protected abstract void append(Batch conforming) throws IOException;

    protected abstract void end() throws IOException;

    @Override
    public final void write(Batch batch) {
        try {
            startOnce();
            append(rows.conform(batch));
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    public final void finish() {
        try {
            startOnce();
            end();
            file.close();
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    public final void close() {
        try {
            file.close();
        } catch (IOException ignored) {
            // The part is being thrown away, for a reason that is already reported.
        }
    }

    private void startOnce() throws IOException {
        if (!started) {
            started = true;
            start(file);
        }
    }
}
