package trotter.formats.connector;

import java.util.function.Consumer;
import trotter.engine.io.Loader;
import trotter.language.catalog.Catalog;
import trotter.language.plan.Load;
import trotter.language.source.Diagnostic;
import trotter.language.type.Schema;

/** What one LOAD reads. Analysis calls {@link #describe}, and each job that reads it calls {@link #open}. */
public interface TableSource {
    /**
     * Gives the schema. It should not fail just because the input does not exist yet: an earlier STORE may write it.
     *
     * @param declared the AS clause; unknown if there is none
     */
    Catalog.Input describe(Schema declared);

    /**
     * Finds the input, and fails if it is missing. The result takes the pushdown, and gives the splits with their sizes.
     *
     * @param warnings is told of data that will be left out
     */
    Loader open(Load load, Consumer<Diagnostic> warnings);

    /**
     * Notes the state of the input before a job. A source needs this only if its readers cannot notice changes themselves.
     *
     * @return a check to run after the job, which fails if the input has changed
     */
    default Runnable watch(Loader loader, Consumer<Diagnostic> warnings) {
        return () -> {};
    }

    /** Whether {@link #describe} fails only because the input, which holds the schema, does not exist yet. */
    default boolean needsInput(Schema declared) {
        return false;
    }

    /** Whether the schema now stored at the location would misread rows that a STORE writes there with another schema. */
    default boolean misreads(Schema written) {
        return false;
    }
}
