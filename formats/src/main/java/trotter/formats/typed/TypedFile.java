package trotter.formats.typed;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.language.type.Schema;

/** An open piece of a file that carries its schema. */
public interface TypedFile extends Closeable {
    Schema schema();
    /** Called once, before any rows are read. */
    void start(Scan scan) throws IOException;
    /** At least one row in the file's own schema, with nulls for what is not needed; or null at the end. */
    @Nullable
    Batch next() throws IOException;
}
