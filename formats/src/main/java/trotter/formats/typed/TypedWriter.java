package trotter.formats.typed;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import trotter.engine.io.BatchWriter;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.format.Destination;

/** A part file that carries its schema. */
public abstract class TypedWriter implements BatchWriter {
    /** Frees a buffer. */
    protected interface Flush {
        void run() throws IOException;
    }

    private final Destination destination;
    private final RowConformer rows;
    private final OutputStream file;
    private final WriterMemory memory;
    private final List<WriterMemory.Share> shares = new ArrayList<>();
    private boolean started;

    protected TypedWriter(Destination destination, String name, RowConformer rows, TaskContext task) {
        this.memory = task.writerMemory();
        this.destination = destination;
        this.rows = rows;
        try {
            file = new BufferedOutputStream(destination.create(name), 1 << 12);
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    protected abstract void start(OutputStream out) throws IOException;
    /** Adds rows that conform to the file's schema. */
    protected abstract void append(Batch conforming) throws IOException;

    protected abstract void end() throws IOException;

    /** Gives up spill files and reservations, however the part ends. It may be called twice. */
    protected void release() {}

    /** Counts a buffer against the memory budget until the part ends. */
    protected final WriterMemory.Share share(Flush flush) {
        WriterMemory.Share share = memory.share(() -> {
            try {
                flush.run();
            } catch (IOException failure) {
                throw destination.cannotWrite(failure);
            }
        });
        shares.add(share);
        return share;
    }

    @Override
    public final void write(Batch batch) {
        batch.inPieces(this::writePiece);
    }

    private boolean writePiece(Batch piece) {
        try {
            startOnce();
            append(rows.conform(piece));
            return true;
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    public final void finish() {
        try {
            startOnce();
            shares.forEach(share -> share.hold(0));
            end();
            file.close();
            close();
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    public final void close() {
        shares.forEach(WriterMemory.Share::close);
        release();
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
