package trotter.engine.io;

import java.util.Map;
import trotter.engine.vector.Batch;

/** One part of an output. */
public interface BatchWriter extends AutoCloseable {
    void write(Batch rows);

    /** Completes the part. It is not called after a failure. */
    void finish();

    /** Once it is finished, the size of each file that it wrote, by name. See {@link Storer#expect}. */
    default Map<String, Long> files() {
        return Map.of();
    }

    /** Releases what it holds, whether or not it was finished. */
    @Override
    void close();
}
