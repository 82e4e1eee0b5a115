package trotter.formats;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import trotter.engine.io.Loader;
import trotter.formats.connector.Connector;
import trotter.formats.connector.Locations;
import trotter.formats.connector.Output;
import trotter.formats.connector.TableSink;
import trotter.formats.connector.TableSource;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StoreFormat;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** The connector for the built-in file formats. It lists inputs and stages outputs; the format reads and writes the bytes. */
final class FileConnector implements Connector {
    private final FileSystems fileSystems;
    private final Function<String, Schema> schemaParser;
    private final Predicate<String> isRegistered;

    /** The files that each LOAD without AS took its fields from, by that LOAD's own location object. */
    private final Map<Location, InputFiles> described = new IdentityHashMap<>();

    /** @param isRegistered whether the user's jars have a class of this name */
    FileConnector(FileSystems fileSystems, Function<String, Schema> schemaParser, Predicate<String> isRegistered) {
        this.fileSystems = fileSystems;
        this.schemaParser = schemaParser;
        this.isRegistered = isRegistered;
    }

    @Override
    public boolean provides(String name) {
        return BuiltinFormat.has(name);
    }

    @Override
    public TableSource source(FunctionSpec loader, Location location, Settings settings) {
        BuiltinFormat.requireJar(loader.name(), isRegistered);
        return new FileSource(BuiltinFormat.loader(loader, schemaParser), location, settings);
    }

    @Override
    public TableSink sink(Sink.Store store) {
        return new FileSink(BuiltinFormat.storer(store.storer(), schemaParser), store);
    }

    private final class FileSource implements TableSource {
        private final LoadFormat format;
        private final Location location;
        private final Settings settings;

        FileSource(LoadFormat format, Location location, Settings settings) {
            this.format = format;
            this.location = location;
            this.settings = settings;
        }

        @Override
        public Catalog.Input describe(Schema declared) {
            InputFiles input = new InputFiles(location, fileSystems);
            Schema schema = format.schema(input, declared, settings);
            if (schema.known() && !declared.known()) {
                described.put(location, input);
            }
            return new Catalog.Input(location, schema, false);
        }

        @Override
        public Loader open(Load load, Consumer<Diagnostic> warnings) {
            InputFiles input = new InputFiles(location, fileSystems);
            Loader loader = format.loader(input, settings);
            InputFiles earlier = described.get(location);
            if (earlier != null && !input.sawAllOf(earlier)) {
                checkSameFields(load, format.schema(input, Schema.UNKNOWN, settings));
            }
            input.omissions().forEach(warnings);
            return loader;
        }

        @Override
        public boolean needsInput(Schema declared) {
            InputFiles input = new InputFiles(location, fileSystems);
            try {
                format.schema(input, declared, settings);
                return false;
            } catch (ScriptException error) {
                return input.first(false) == null;
            }
        }

        @Override
        public boolean misreads(Schema written) {
            return format.misreads(new InputFiles(location, fileSystems), written);
        }
    }

    /** Fails if the input's fields have moved since the LOAD was analysed. The plan refers to them by position. */
    private static void checkSameFields(Load load, Schema now) {
        for (int i = 0; now.known() && i < load.schema().size(); i++) {
            if (i >= now.size() || !LoadSchemas.nameAt(now, i).equals(LoadSchemas.nameAt(load.schema(), i))) {
                throw Diagnostic.error(
                                "the fields of '" + load.location().written() + "' have changed since this LOAD", null)
                        .withLabel("LOAD it again once it has been written")
                        .withNote("they were " + load.schema() + ", and are now " + now)
                        .exception();
            }
        }
    }

    private final class FileSink implements TableSink {
        private final StoreFormat format;
        private final Sink.Store store;

        FileSink(StoreFormat format, Sink.Store store) {
            this.format = format;
            this.store = store;
        }

        @Override
        public void validate() {
            format.check(store.schema());
            target();
        }

        @Override
        public List<Place> checkWritable() {
            Place target = target();
            target.fileSystem().recover(target.path());
            if (!format.overwrites() && target.find() != null) {
                throw Output.taken(store.location()).exception();
            }
            return new Locations(fileSystems).route(store.location());
        }

        @Override
        public Output begin(Span span, Predicate<Location> isRead) {
            return new StagedOutput(format, target(), store, span);
        }

        @Override
        public boolean overwrites() {
            return format.overwrites();
        }

        @Override
        public boolean storesSchema() {
            return format.storesSchema();
        }

        @Override
        public boolean replacesSchema() {
            return format.overwrites() && store.schema().known();
        }

        /** The folder to write. A STORE into a symbolic link writes where the link leads, and keeps the link. */
        private Place target() {
            Location location = store.location();
            Place target =
                    fileSystems.resolve(location.written(), location.folder()).real();
            if (target.holdsWorkingFolder()) {
                throw Diagnostic.error(
                                "output '" + location.written() + "' already exists, and holds the working folder",
                                null)
                        .withLabel("STORE makes a new folder: name one inside it")
                        .exception();
            }
            return target;
        }
    }
}
