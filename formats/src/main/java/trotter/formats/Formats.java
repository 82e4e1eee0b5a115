package trotter.formats;

import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Footprint;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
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

    /** The files that each LOAD without AS took its fields from, by that LOAD's own location object. */
    private final Map<Location, InputFiles> described = new IdentityHashMap<>();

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
        Registry.requireJar(loader.name(), userFormats);
        UserFormats user = user(loader);
        if (user != null) {
            return user.load(loader, location, declared, settings);
        }
        InputFiles input = new InputFiles(location, fileSystems);
        Schema schema = Registry.loader(loader, schemaParser).schema(input, declared, settings);
        if (schema.known() && !declared.known()) {
            described.put(location, input);
        }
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
        return loader(load, settings, warning -> {});
    }

    /** @param warnings told of data that a built-in loader leaves out */
    public Loader loader(Load load, Settings settings, Consumer<Diagnostic> warnings) {
        try {
            UserFormats user = user(load.loader());
            if (user != null) {
                return user.loader(load, settings);
            }
            LoadFormat format = Registry.loader(load.loader(), schemaParser);
            InputFiles input = new InputFiles(load.location(), fileSystems);
            Loader loader = format.loader(input, settings);
            InputFiles earlier = described.get(load.location());
            if (earlier != null && !input.sawAllOf(earlier)) {
                checkSameFields(load, format.schema(input, Schema.UNKNOWN, settings));
            }
            for (Diagnostic warning : input.omissions()) {
                warnings.accept(warning.orAt(load.label().span()));
            }
            return loader;
        } catch (ScriptException failure) {
            throw failure.orAt(load.label().span());
        }
    }

    /**
     * Does for a user's loader what the built-in ones do as they list and read.
     *
     * @return fails, when run after the job, if a file has been replaced or rewritten since this call
     */
    public Runnable watch(Load load, Loader loader, Consumer<Diagnostic> warnings) {
        // A loader that filters may never look at most of the files.
        if (has(load.loader().name()) || loader.followsHints()) {
            return () -> {};
        }
        try {
            // One that reads no files may be given '.' or '/'.
            if (holdsWorkingFolder(fileSystems.resolve(
                    load.location().written(), load.location().folder()))) {
                return () -> {};
            }
            InputFiles input = new InputFiles(load.location(), fileSystems);
            List<DataFile> files = input.existing();
            input.omissions()
                    .forEach(
                            warning -> warnings.accept(warning.orAt(load.label().span())));
            return () -> input.checkUnchanged(files);
        } catch (ScriptException notFiles) {
            return () -> {};
        }
    }

    /** The script's names have become positions by now, so fields that have moved would be misread. */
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

    /**
     * Fails if a STORE's output exists and the STORE may not replace it.
     *
     * @return the {@link Place#route} to what no other STORE may write. It is empty if there is none, as with a table that takes more rows
     */
    public List<Place> checkFree(Sink.Store store, Span span) {
        try {
            UserFormats user = user(store.storer());
            if (user != null) {
                String folder = user.checkFree(store);
                return folder == null
                        ? List.of()
                        : route(new Location(folder, store.location().folder()));
            }
            Place target = target(store.location());
            target.fileSystem().recover(target.path());
            if (!Registry.storer(store.storer(), schemaParser).overwrites() && target.find() != null) {
                throw Output.taken(store.location()).exception();
            }
            return route(store.location());
        } catch (ScriptException failure) {
            throw failure.orAt(span);
        }
    }

    /** Whether a STORE that {@link #checkFree} has passed removes what it finds at its location. */
    public boolean overwrites(Sink.Store store) {
        return has(store.storer().name())
                ? Registry.storer(store.storer(), schemaParser).overwrites()
                : exists(store.location());
    }

    /** False too if the location names no file. */
    public boolean exists(Location location) {
        Place place = real(location);
        try {
            return place != null && place.find() != null;
        } catch (ScriptException unreachable) {
            return false;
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
        return reads(loaded, footprint(loaded), stored, real(stored));
    }

    /** The same for many pairs. It looks at each location only once, so use it only while no file changes. */
    public BiPredicate<Location, Location> reads() {
        Map<Location, Optional<Footprint>> footprints = new IdentityHashMap<>();
        Map<Location, Optional<Place>> targets = new IdentityHashMap<>();
        return (loaded, stored) -> reads(
                loaded,
                footprints
                        .computeIfAbsent(loaded, absent -> Optional.ofNullable(footprint(loaded)))
                        .orElse(null),
                stored,
                targets.computeIfAbsent(stored, absent -> Optional.ofNullable(real(stored)))
                        .orElse(null));
    }

    private static boolean reads(
            Location loaded, @Nullable Footprint footprint, Location stored, @Nullable Place target) {
        // Users' classes take locations such as a table's name.
        return (footprint == null || target == null)
                ? loaded.written().equals(stored.written())
                : footprint.overlaps(target);
    }

    private @Nullable Footprint footprint(Location location) {
        try {
            return new InputFiles(location, fileSystems).footprint();
        } catch (ScriptException notFiles) {
            return null;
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

    /** A location's URI without links, or its own text if it names no file. */
    public String identity(Location location) {
        Place place = real(location);
        return place == null ? location.written() : place.uri();
    }

    /** The place that a location names, without links; null if it names no file. */
    public @Nullable Place real(Location location) {
        List<Place> route = route(location);
        return route.isEmpty() ? null : route.get(route.size() - 1);
    }

    private List<Place> route(Location location) {
        try {
            return fileSystems.resolve(location.written(), location.folder()).route();
        } catch (ScriptException notFiles) {
            return List.of();
        }
    }

    private @Nullable UserFormats user(FunctionSpec spec) {
        UserFormats user = has(spec.name()) ? null : userFormats.get();
        // For a class that nobody has, whoever can say more reports it.
        return user != null && (!Registry.hasAdvice(spec.name()) || user.has(spec.name())) ? user : null;
    }

    private static boolean holdsWorkingFolder(Place place) {
        return place.holdsAny(place.resolve(place.workingFolder()).route());
    }

    /** A STORE into a link writes where the link leads, and leaves the link. */
    private Place target(Location location) {
        Place target =
                fileSystems.resolve(location.written(), location.folder()).real();
        if (holdsWorkingFolder(target)) {
            throw Diagnostic.error(
                            "output '" + location.written() + "' already exists, and holds the working folder", null)
                    .withLabel("STORE makes a new folder: name one inside it")
                    .exception();
        }
        return target;
    }
}
