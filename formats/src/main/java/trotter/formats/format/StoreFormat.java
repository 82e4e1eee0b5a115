package trotter.formats.format;

import java.io.IOException;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.language.type.Schema;

/** A format that STORE can use. */
public interface StoreFormat extends Format {
    /** Rejects a schema that it cannot write. */
    default void check(Schema schema) {}

    /** Whether its output names its fields for a later LOAD. */
    default boolean storesSchema() {
        return false;
    }

    /** Starts a part file, named like {@code part-r-00000} before any extension. */
    BatchWriter open(Destination destination, String part, TaskContext task);

    /** Adds any files that describe the parts, once they are all written. */
    default void finish(Destination destination) throws IOException {}

    /** Whether the bytes of one part followed by those of another are a valid part. */
    default boolean partsCanBeJoined() {
        return false;
    }

    /** The same if only the first part has what {@link PartWriter#writeHeader} is given. */
    default boolean partsCanShareHeader() {
        return partsCanBeJoined();
    }
}
