package trotter.formats;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import trotter.engine.io.Storer;
import trotter.formats.connector.Output;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Span;

/** The output of one STORE, which appears whole when it is committed, or not at all. */
final class StagedOutput extends Output {
    private final StoreFormat format;
    private final Location location;
    private final Staging staging;
    private final Destination destination;
    private final StagedParts parts;

    StagedOutput(StoreFormat format, Place target, Sink.Store store, Span span) {
        this.format = format;
        this.location = store.location();
        try {
            staging = target.fileSystem().stage(target.path());
        } catch (IOException failure) {
            throw target.cannot("write", failure);
        }
        destination = new Destination(target, staging.folder(), store.schema(), span);
        parts = new StagedParts(format, destination);
    }

    @Override
    public Storer storer() {
        return parts;
    }

    @Override
    public Destination destination() {
        return destination;
    }

    @Override
    protected void publish(Settings settings) {
        try {
            format.finish(destination);
            if (settings.flag(Setting.SUCCESS_MARKER)) {
                destination.write("_SUCCESS", new byte[0]);
            }
            parts.check();
            staging.publish(format.overwrites());
        } catch (FileAlreadyExistsException lost) {
            throw Output.taken(location)
                    .withNote("something else wrote it while this STORE ran; that is left as it is")
                    .orAt(destination.span())
                    .exception();
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    @Override
    protected void cleanUp() {
        staging.discard();
    }
}
