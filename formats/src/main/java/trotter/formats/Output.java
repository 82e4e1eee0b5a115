package trotter.formats;

import org.jspecify.annotations.Nullable;
import trotter.engine.io.Storer;
import trotter.formats.format.Destination;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** The output of one STORE, which is committed or aborted. Any thread may abort it. */
public interface Output {
    /** Writes the parts, of which there must be at least one. */
    Storer storer();

    /** Where further files can join the output, or null if a user's storer owns it. */
    default @Nullable Destination destination() {
        return null;
    }

    /** Makes the output visible. If that fails, it is aborted. */
    void commit(Settings settings);

    /** Removes what was written, unless it was committed. It never fails, and may be called again. */
    void abort();

    /** The error for an output that is already there. */
    static Diagnostic taken(Location location) {
        String written = location.written();
        return Diagnostic.error("output '" + written + "' already exists", null)
                .withLabel("remove it first with: rmf " + (written.contains(" ") ? "'" + written + "'" : written));
    }
}
