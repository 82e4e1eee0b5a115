package trotter.formats.connector;

import java.util.List;
import java.util.function.Predicate;
import trotter.formats.file.Place;
import trotter.language.catalog.Location;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** What one STORE writes. Analysis calls {@link #validate}; a run calls {@link #checkWritable} and then {@link #begin}. */
public interface TableSink {
    /** Rejects a schema or a location that it could never write. */
    default void validate() {}

    /** What the STORE is unlikely to mean, although it can be carried out. */
    default List<Diagnostic> warnings() {
        return List.of();
    }

    /**
     * Fails if the output exists and may not be replaced.
     *
     * @return the {@link Place#route} to the folder that it will make, which no other STORE of the batch may write. It is
     *     empty for a sink that makes no folder, such as a table that takes more rows
     */
    default List<Place> checkWritable() {
        return List.of();
    }

    /**
     * Starts the output, which the caller must commit or abort.
     *
     * @param isRead whether the same job also reads a location
     */
    Output begin(Span span, Predicate<Location> isRead);

    /** Whether it removes the files at its location. Ask only after {@link #checkWritable} has passed. */
    default boolean overwrites() {
        return false;
    }

    /** Whether it stores the names of the fields, for a later LOAD to find. */
    default boolean storesSchema() {
        return false;
    }

    /** Whether it replaces existing output with rows of a known schema, so that the schema stored there may be outdated. */
    default boolean replacesSchema() {
        return false;
    }
}
