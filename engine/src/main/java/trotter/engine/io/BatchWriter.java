package trotter.engine.io;

import trotter.engine.vector.Batch;

/** One part of an output. */
public interface BatchWriter extends AutoCloseable {
    void write(Batch rows);

    /** Completes the part. It is not called after a failure. */
    void finish();

    /** Releases what it holds, whether or not it was finished. */
    @Override
    void close();
}
