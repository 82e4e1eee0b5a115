package trotter.formats.format;

import java.util.List;
import trotter.engine.io.Loader;
import trotter.formats.file.InputFiles;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Schema;

/** A format that LOAD can use. */
public interface LoadFormat extends Format {
    /**
     * The schema of a LOAD whose input may not exist yet.
     *
     * @param declared the AS clause; unknown if there is none
     */
    default Schema schema(InputFiles input, Schema declared, Settings settings) {
        return declared;
    }

    /** Warnings about the schema that a LOAD without AS has been given. */
    default List<Diagnostic> doubts(InputFiles input, Settings settings) {
        return List.of();
    }

    /** Lists the input. Most formats return a {@link FileLoader}. */
    Loader loader(InputFiles input, Settings settings);

    /** Whether {@code key=value} folders become fields without an option. Its loader must then be a {@link FileLoader}. */
    default boolean readsPartitions(InputFiles input, Schema declared) {
        return false;
    }

    /** Whether the object that gave a LOAD its schema should also open it, which saves sampling the input again. */
    default boolean keepsItsSample() {
        return false;
    }

    /** The fields that the arguments of USING pick by name, among which may be the keys of folders. Unknown for all. */
    default Schema picked() {
        return Schema.UNKNOWN;
    }

    /** The same format with other {@link #picked} fields. */
    default LoadFormat picking(Schema fields) {
        return this;
    }

    /** Whether the schema stored with this input would misread rows that are written with another one. */
    default boolean misreads(InputFiles input, Schema written) {
        return false;
    }
}
