package trotter.engine.io;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;

/** A stream of rows. An error in the data is a {@code ScriptException} that names the file. */
public interface BatchReader extends AutoCloseable {
    /** The next rows, of which there is at least one, or null at the end. */
    @Nullable
    Batch next();

    /** About how many of the split's stored bytes have been read, or 0 if that is not known. */
    default long bytesRead() {
        return 0;
    }

    @Override
    default void close() {}
}
