package trotter.formats;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.formats.connector.Connector;
import trotter.formats.connector.TableSink;
import trotter.formats.connector.TableSource;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.formats.file.StandardStreams;
import trotter.formats.format.CommonOptions;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StoreFormat;
import trotter.formats.partition.PartitionedInput;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;

/** The connector for the built-in file formats. It lists inputs and stages outputs; the format reads and writes the bytes. */
final class FileConnector implements Connector {
    private final FileSystems fileSystems;
    private final StandardStreams streams;
    private final Function<String, Schema> schemaParser;
    private final Predicate<String> isRegistered;

    /** Where each LOAD without AS took its fields from, by that LOAD's own location object. */
    private final Map<Location, Described> described = new IdentityHashMap<>();

    /** The formats that keep their samples, in the same way. */
    private final Map<Location, Map<String, LoadFormat>> sampling = new IdentityHashMap<>();

    /** @param isRegistered whether the user's jars have a class of this name */
    FileConnector(
            FileSystems fileSystems,
            StandardStreams streams,
            Function<String, Schema> schemaParser,
            Predicate<String> isRegistered) {
        this.streams = streams;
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
        CommonOptions options = CommonOptions.of(loader.arguments());
        LoadFormat format = options.giveOthers(
                others -> BuiltinFormat.loader(new FunctionSpec(loader.name(), others), schemaParser));
        LoadFormat earlier = format.keepsItsSample()
                ? sampling.computeIfAbsent(location, absent -> new HashMap<>())
                        .putIfAbsent(loader.name() + loader.arguments(), format)
                : null;
        return new FileSource(earlier == null ? format : earlier, options.partitions(), location, settings);
    }

    @Override
    public TableSink sink(Sink.Store store) {
        CommonOptions options = CommonOptions.of(store.storer().arguments());
        StoreFormat format = options.giveOthers(
                others -> BuiltinFormat.storer(new FunctionSpec(store.storer().name(), others), schemaParser));
        return new FileSink(
                format, options, store, fileSystems, StandardStreams.areNamedBy(store.location()) ? streams : null);
    }

    /** @param format may remember what it learnt from the files */
    private record Described(InputFiles input, LoadFormat format) {}

    private final class FileSource implements TableSource {
        private final LoadFormat format;
        private final @Nullable Boolean partitions;
        private final Location location;
        private final Settings settings;

        FileSource(LoadFormat format, @Nullable Boolean partitions, Location location, Settings settings) {
            this.partitions = partitions;
            this.format = format;
            this.location = location;
            this.settings = settings;
        }

        @Override
        public Catalog.Input describe(Schema declared) {
            if (StandardStreams.areNamedBy(location) && !isPiped()) {
                return new Catalog.Input(location, declared.known() ? declared : Schema.UNRESOLVED, false);
            }
            InputFiles input = input();
            PartitionedInput partitioned = PartitionedInput.of(format, partitions, input, declared, settings);
            Schema schema =
                    partitioned == null ? format.schema(input, declared, settings) : partitioned.schema(declared);
            if (schema.known() && !declared.known()) {
                described.put(location, new Described(input, format));
            }
            List<Diagnostic> doubts = declared.known()
                    ? List.of()
                    : format.doubts(partitioned == null ? input : partitioned.described(), settings);
            return new Catalog.Input(location, schema, false, doubts);
        }

        /** A session that only checks a script leaves standard input unread. */
        private boolean isPiped() {
            return StandardStreams.areNamedBy(location) && fileSystems.access() == FileSystems.Access.FULL;
        }

        private InputFiles input() {
            return new InputFiles(isPiped() ? streams.input() : location, fileSystems);
        }

        private Schema schema(InputFiles input, Schema declared) {
            PartitionedInput partitioned = PartitionedInput.of(format, partitions, input, declared, settings);
            return partitioned == null ? format.schema(input, declared, settings) : partitioned.schema(declared);
        }

        @Override
        public Loader open(Load load, Consumer<Diagnostic> warnings) {
            InputFiles input = input();
            Described earlier = described.get(location);
            LoadFormat informed = earlier == null ? format : earlier.format();
            PartitionedInput partitioned = PartitionedInput.of(
                    informed, partitions, input, load.declared() ? load.schema() : Schema.UNKNOWN, settings);
            Loader loader = partitioned == null
                    ? informed.loader(input, settings)
                    : partitioned.loader(
                            load, earlier != null && earlier.input().sawAllOf(input));
            if (earlier != null && !input.sawAllOf(earlier.input())) {
                checkSameFields(load, schema(input, Schema.UNKNOWN));
            }
            input.omissions().forEach(warnings);
            return loader;
        }

        @Override
        public boolean needsInput(Schema declared) {
            InputFiles input = input();
            try {
                schema(input, declared);
                return false;
            } catch (ScriptException error) {
                return input.first(false) == null;
            }
        }

        @Override
        public boolean misreads(Schema written) {
            return format.misreads(input(), written);
        }
    }

    /** Fails if the input's fields have moved since the LOAD was analysed. The plan refers to them by position. */
    private static void checkSameFields(Load load, Schema now) {
        for (int i = 0; now.known() && i < load.schema().size(); i++) {
            if (i >= now.size() || !LoadSchemas.nameAt(now, i).equals(LoadSchemas.nameAt(load.schema(), i))) {
                throw LoadSchemas.changed(load, now);
            }
        }
    }
}
