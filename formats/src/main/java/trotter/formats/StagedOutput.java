package trotter.formats;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Set;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.task.TaskContext;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;
import trotter.formats.format.Attempts;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** The output of one STORE, which appears whole when it is committed, or not at all. */
final class StagedOutput extends Output {
    private final StoreFormat format;
    private final Location location;
    private final Staging staging;
    private final Destination destination;

    StagedOutput(StoreFormat format, Place target, Sink.Store store, Span span) {
        this.format = format;
        this.location = store.location();
        try {
            staging = target.fileSystem().stage(target.path());
        } catch (IOException failure) {
            throw target.cannot("write", failure);
        }
        destination = new Destination(target, staging.folder(), store.schema(), span);
    }

    @Override
    public Storer storer() {
        return new Parts(format, destination);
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
    protected void clearUp() {
        staging.discard();
    }

    private record Parts(StoreFormat format, Destination destination) implements Storer {
        @Override
        public BatchWriter open(String part, TaskContext task) {
            try {
                return format.open(Attempts.of(destination, task), part, task);
            } catch (ScriptException failure) {
                throw failure.orAt(destination.span());
            }
        }

        @Override
        public boolean keepsAttemptsApart() {
            return true;
        }

        @Override
        public void keep(Set<String> attempts) {
            Attempts.keep(destination, attempts);
        }

        /** Of the codecs, only gzip is read as one stream after another by every tool. */
        @Override
        public void joinParts() {
            FileSystem files = destination.target().fileSystem();
            try {
                List<String> parts = files.names(destination.folder()).stream()
                        .filter(name -> format.partsCanBeJoined()
                                && name.startsWith("part-")
                                && (!name.contains(".") || name.endsWith(".gz")))
                        .sorted()
                        .map(name -> destination.folder() + "/" + name)
                        .toList();
                if (parts.size() > 1) {
                    files.join(parts);
                }
            } catch (IOException failure) {
                throw destination.cannotWrite(failure);
            }
        }
    }
}
