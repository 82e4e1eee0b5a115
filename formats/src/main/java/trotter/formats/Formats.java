package trotter.formats;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.LoadFormat;
import trotter.formats.text.PigStorage;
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

/**
 * All that a session needs to read and write files. Every failure is a {@code ScriptException}; those from methods
 * that are given no span have no place yet.
 */
public final class Formats {
    private final FileSystems fileSystems;
    private final Function<String, Schema> schemaParser;
    private final Supplier<@Nullable UserFormats> userFormats;

    /**
     * Formats over local files.
     *
     * @param schemaParser reads a schema that is a loader's argument, such as {@code id:int, name:chararray}
     */
    public Formats(Function<String, Schema> schemaParser) {
        this(schemaParser, new FileSystems(List.of()), () -> null);
    }

    /** @param userFormats is asked for only when a name is not built in */
    public Formats(
            Function<String, Schema> schemaParser,
            FileSystems fileSystems,
            Supplier<@Nullable UserFormats> userFormats) {
        this.userFormats = userFormats;
        this.schemaParser = schemaParser;
        this.fileSystems = fileSystems;
    }

    /** Whether a short or full name is that of a built-in loader or storer. */
    public boolean has(String name) {
        return Registry.find(name) != null;
    }

    /** The short names of the built-in loaders and storers. */
    public static List<String> names() {
        return Registry.names();
    }

    /** The error for one of Apache Pig's loaders and storers that is left out; null for any other name. */
    public static @Nullable Diagnostic refusal(String name) {
        return Registry.refusal(name);
    }

    /** Answers {@link Catalog#load}. */
    public Catalog.Input load(FunctionSpec loader, Location location, Schema declared, Settings settings) {
        UserFormats user = user(loader);
        if (user != null) {
            return user.load(loader, location, declared, settings);
        }
        Schema schema =
                Registry.loader(loader, schemaParser).schema(new InputFiles(location, fileSystems), declared, settings);
        return new Catalog.Input(location, schema, false);
    }

    /** Answers {@link Catalog#store}. */
    public Location store(FunctionSpec storer, Location location, Schema schema) {
        UserFormats user = user(storer);
        if (user != null) {
            user.store(storer, location, schema);
        } else {
            Registry.storer(storer, schemaParser).check(schema);
            target(location);
        }
        return location;
    }

    /** Lists a LOAD's files, and fails if its input is missing. */
    public Loader loader(Load load, Settings settings) {
        try {
            UserFormats user = user(load.loader());
            return user != null
                    ? user.loader(load, settings)
                    : Registry.loader(load.loader(), schemaParser)
                            .loader(new InputFiles(load.location(), fileSystems), settings);
        } catch (ScriptException failure) {
            throw failure.orAt(load.label().span());
        }
    }

    /**
     * Fails if a STORE's output exists and the STORE may not replace it.
     *
     * @return the URI that no other STORE may write, or null if there is none, as with a table that takes more rows
     */
    public @Nullable String checkFree(Sink.Store store, Span span) {
        try {
            UserFormats user = user(store.storer());
            if (user != null) {
                return user.checkFree(store);
            }
            Place target = target(store.location());
            target.fileSystem().recover(target.path());
            if (!Registry.storer(store.storer(), schemaParser).overwrites() && target.find() != null) {
                throw Output.taken(store.location()).exception();
            }
            return target.uri();
        } catch (ScriptException failure) {
            throw failure.orAt(span);
        }
    }

    /** Whether a built-in storer leaves the names of the fields with its output. */
    public boolean storesSchema(FunctionSpec storer) {
        return has(storer.name()) && Registry.storer(storer, schemaParser).storesSchema();
    }

    /** Whether a built-in loader has no input yet, and refuses to go without the schema in it. */
    public boolean needsInput(FunctionSpec loader, Location location, Schema declared, Settings settings) {
        if (!has(loader.name())) {
            return false;
        }
        LoadFormat format = Registry.loader(loader, schemaParser);
        InputFiles input = new InputFiles(location, fileSystems);
        try {
            format.schema(input, declared, settings);
            return false;
        } catch (ScriptException refusal) {
            return input.first(false) == null;
        }
    }

    /** Whether a LOAD would read what a STORE is yet to write by another schema, from the output that it replaces. */
    public boolean takesOutdatedSchema(FunctionSpec loader, Sink.Store store) {
        return has(loader.name())
                && has(store.storer().name())
                && store.schema().known()
                && Registry.storer(store.storer(), schemaParser).overwrites()
                && Registry.loader(loader, schemaParser) instanceof PigStorage text
                && text.misreads(new InputFiles(store.location(), fileSystems), store.schema());
    }

    /** Whether a LOAD of one location may read something that a STORE into the other writes. */
    public boolean reads(Location loaded, Location stored) {
        try {
            return new InputFiles(loaded, fileSystems).overlaps(target(stored));
        } catch (ScriptException notFiles) {
            // Users' classes take locations such as a table's name.
            return loaded.written().equals(stored.written());
        }
    }

    /**
     * Starts a STORE's output, which the caller must commit or abort. Commit a folder before any inside it.
     *
     * @param inputs what is read while it is written
     */
    public Output output(Sink.Store store, Span span, Collection<Location> inputs) {
        try {
            UserFormats user = user(store.storer());
            if (user != null) {
                return user.output(store, span, stored -> inputs.stream().anyMatch(input -> reads(input, stored)));
            }
            return new StagedOutput(
                    Registry.storer(store.storer(), schemaParser), target(store.location()), store, span);
        } catch (ScriptException failure) {
            throw failure.orAt(span);
        }
    }

    /** A location's URI, or its own text if it names no file. */
    public String identity(Location location) {
        try {
            return fileSystems.resolve(location.written(), location.folder()).uri();
        } catch (ScriptException notFiles) {
            return location.written();
        }
    }

    private @Nullable UserFormats user(FunctionSpec spec) {
        UserFormats user = has(spec.name()) ? null : userFormats.get();
        // For a class that nobody has, whoever can say more reports it.
        return user != null && (!Registry.hasAdvice(spec.name()) || user.has(spec.name())) ? user : null;
    }

    private Place target(Location location) {
        Place target = fileSystems.resolve(location.written(), location.folder());
        if (target.path().equals("/") || (target.workingFolder() + "/").startsWith(target.path() + "/")) {
            throw Diagnostic.error(
                            "output '" + location.written() + "' already exists, and holds the working folder", null)
                    .withLabel("STORE makes a new folder: name one inside it")
                    .exception();
        }
        return target;
    }
}
