package trotter.formats.connector;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Storer;
import trotter.formats.format.Destination;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** The output of one STORE, which is committed or aborted. Any thread may abort it. */
public abstract class Output {
    private boolean ended;

    /** Writes the parts. */
    public abstract Storer storer();

    /** The folder to which STREAM can add its further files, or null if the output has none that we manage. */
    public @Nullable Destination destination() {
        return null;
    }

    /** Makes the output visible. If that fails, it is aborted. */
    public final synchronized void commit(Settings settings) {
        if (ended) {
            throw new CancellationException();
        }
        try {
            publish(settings);
        } finally {
            abort();
        }
    }

    /** Removes what was written, unless it was committed. It never fails, and may be called again. */
    public final synchronized void abort() {
        if (!ended) {
            ended = true;
            cleanUp();
        }
    }

    /** Called at most once, and never after {@link #cleanUp}. */
    protected abstract void publish(Settings settings);

    /** Removes whatever is not published, without failing. Called once, however the output ends. */
    protected abstract void cleanUp();

    /** The error for an output of which a file is missing, or has another size than was written. */
    public static Diagnostic incomplete(String output, String part) {
        return Diagnostic.error(
                        "cannot write '" + output + "': its " + part + " was removed or changed during the run", null)
                .withLabel(
                        "nothing is stored; keep other programs away from the unfinished output, and run the script again");
    }

    /** The error for an output that is already there. */
    public static Diagnostic taken(Location location) {
        String written = location.written();
        return Diagnostic.error("output '" + written + "' already exists", null)
                .withLabel("remove it first with: rmf " + (written.contains(" ") ? "'" + written + "'" : written));
    }
}
