package trotter.formats;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.concurrent.CancellationException;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** The output of one STORE, which appears whole when it is committed, or not at all. Any thread may abort it. */
public final class Output {
    private final StoreFormat format;
    private final Location location;
    private final Staging staging;
    private final Destination destination;
    private boolean ended;

    Output(StoreFormat format, Place target, Sink.Store store, Span span) {
        this.format = format;
        this.location = store.location();
        try {
            staging = target.fileSystem().stage(target.path());
        } catch (IOException failure) {
            throw target.cannot("write", failure);
        }
        destination = new Destination(target, staging.folder(), store.schema(), span);
    }

    /** Writes the parts, of which there must be at least one. */
    public Storer storer() {
        return new Parts(format, destination);
    }

    /** Gives the output its name. If that fails, it is aborted. */
    public synchronized void commit(Settings settings) {
        if (ended) {
            throw new CancellationException();
        }
        try {
            format.finish(destination);
            if (settings.flag(Setting.SUCCESS_MARKER)) {
                destination.write("_SUCCESS", new byte[0]);
            }
            staging.publish(format.overwrites());
        } catch (FileAlreadyExistsException lost) {
            throw taken(location)
                    .withNote("something else wrote it while this STORE ran; that is left as it is")
                    .orAt(destination.span())
                    .exception();
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        } finally {
            abort();
        }
    }

    /** Removes what was written, unless it was committed. It never fails, and may be called again. */
    public synchronized void abort() {
        if (!ended) {
            ended = true;
            staging.discard();
        }
    }

    static Diagnostic taken(Location location) {
        String written = location.written();
        return Diagnostic.error("output '" + written + "' already exists", null)
                .withLabel("remove it first with: rmf " + (written.contains(" ") ? "'" + written + "'" : written));
    }

    private record Parts(StoreFormat format, Destination destination) implements Storer {
        @Override
        public BatchWriter open(String part, TaskContext task) {
            try {
                return format.open(destination, part, task);
            } catch (ScriptException failure) {
                throw failure.orAt(destination.span());
            }
        }
    }
}
