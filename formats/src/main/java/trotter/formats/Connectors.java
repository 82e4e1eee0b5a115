package trotter.formats;

import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.formats.connector.Connector;
import trotter.formats.connector.Locations;
import trotter.formats.connector.TableSink;
import trotter.formats.connector.TableSource;
import trotter.formats.file.FileSystems;
import trotter.formats.file.StandardStreams;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** Finds the {@link Connector} for the name after USING, and so the source of each LOAD and the sink of each STORE. */
public final class Connectors {
    private final Connector files;
    private final Supplier<@Nullable Connector> userCode;
    private final Predicate<String> isUserClass;
    private final Locations locations;
    private @Nullable ServiceLoader<Connector> installed;

    /**
     * @param schemaParser reads a schema that is a loader's argument, such as {@code id:int, name:chararray}
     * @param streams what the location {@code '-'} stands for
     * @param userCode gives the connector for users' LoadFuncs and StoreFuncs. It is slow to make, so it is asked for only
     *     when a name is not built in
     * @param isUserClass tells quickly whether the user has a class of a name
     */
    public Connectors(
            Function<String, Schema> schemaParser,
            FileSystems fileSystems,
            StandardStreams streams,
            Supplier<@Nullable Connector> userCode,
            Predicate<String> isUserClass) {
        this.isUserClass = isUserClass;
        this.userCode = userCode;
        files = new FileConnector(fileSystems, streams, schemaParser, name -> {
            Connector user = userCode.get();
            return user != null && user.provides(name);
        });
        locations = new Locations(fileSystems);
    }

    public TableSource source(FunctionSpec loader, Location location, Settings settings) {
        return find(loader.name()).source(loader, location, settings);
    }

    public TableSink sink(Sink.Store store) {
        Connector connector = find(store.storer().name());
        if (connector != files
                && !store.partitionBy().isEmpty()
                && connector.provides(store.storer().name())) {
            throw Diagnostic.error("PARTITION BY works only with the built-in storers", null)
                    .withLabel("leave it out, or STORE USING PigStorage, Csv, JsonStorage or ParquetStorer")
                    .exception();
        }
        return connector.sink(store);
    }

    /** Opens the source of a LOAD. Its errors and warnings point to that statement. */
    public Loader open(Load load, Settings settings, Consumer<Diagnostic> warnings) {
        Span span = load.label().span();
        try {
            return source(load.loader(), load.location(), settings)
                    .open(load, warning -> warnings.accept(warning.orAt(span)));
        } catch (ScriptException error) {
            throw error.orAt(span);
        }
    }

    /** Whether a name stands for an installed connector or a user's class. Asking initialises no class of that name. */
    public boolean isExternal(String name) {
        Connector connector = find(name);
        return connector != files && connector.provides(name);
    }

    public Locations locations() {
        return locations;
    }

    /** Built-in formats come first, then installed connectors, then users' classes. A format that Apache Pig lacks comes last. */
    private synchronized Connector find(String name) {
        if (files.provides(name) && !(BuiltinFormat.isAddition(name) && isUserClass.test(name))) {
            return files;
        }
        if (installed == null) {
            installed = ServiceLoader.load(Connector.class, Connector.class.getClassLoader());
        }
        for (Connector connector : installed) {
            if (connector.provides(name)) {
                return connector;
            }
        }
        // An unknown name goes to the connector that has the better error for it.
        Connector user = userCode.get();
        return user == null || (BuiltinFormat.hasAdvice(name) && !user.provides(name)) ? files : user;
    }
}
