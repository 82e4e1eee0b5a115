package trotter.compat.storage;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.engine.io.Loader;
import trotter.formats.Output;
import trotter.formats.UserFormats;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.file.TableFolders;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** Runs users' LoadFuncs and StoreFuncs. */
public final class UserStorage implements UserFormats {
    private final UserCode code;
    private final FileSystems fileSystems;
    private final Supplier<Settings> settings;

    public UserStorage(UserCode code, FileSystems fileSystems, Supplier<Settings> settings) {
        this.code = code;
        this.fileSystems = fileSystems;
        this.settings = settings;
    }

    @Override
    public boolean has(String name) {
        return code.planning(settings.get()).find(name) != null;
    }

    @Override
    public Catalog.Input load(FunctionSpec loader, Location location, Schema declared, Settings current) {
        reach(location);
        return new LoadPlan(code.planning(current), loader, location).describe(declared);
    }

    @Override
    public Loader loader(Load load, Settings current) {
        try {
            UserLoader loader = UserLoader.open(code, load, current);
            LoaderState listing = loader.listing();
            if (listing != null) {
                TableFolders.refuse(places(listing.found(), load.location()));
            }
            return loader;
        } catch (ScriptException failure) {
            if (failure.getCause() instanceof InvalidInputException) {
                // If the location names files, this says what is missing as it does for any LOAD.
                new InputFiles(load.location(), fileSystems).all();
            }
            throw failure;
        }
    }

    private List<Place> places(List<String> files, Location location) {
        try {
            return files.stream()
                    .map(file -> fileSystems.resolve(file, location.folder()))
                    .toList();
        } catch (ScriptException knownOnlyToTheLoader) {
            return List.of();
        }
    }

    @Override
    public void store(FunctionSpec storer, Location location, Schema schema) {
        reach(location);
        StorePlan.of(code.planning(settings.get()), new Sink.Store(location, storer, schema));
    }

    @Override
    public @Nullable String checkFree(Sink.Store store) {
        Path folder = StorePlan.of(code.planning(settings.get()), store).checkFree();
        return folder == null ? null : folder.toString();
    }

    @Override
    public Output output(Sink.Store store, Span span, Predicate<Location> isRead) {
        StorePlan plan = StorePlan.of(code.planning(settings.get()), store);
        return new UserOutput(plan, span, plan.call(span, plan::overwrites) && isRead.test(store.location()));
    }

    /** Users' code would wait many minutes for a name node that is down, and then say little. */
    private void reach(Location location) {
        Place place;
        try {
            place = fileSystems.resolve(InputFiles.items(location.written()).get(0), location.folder());
        } catch (ScriptException notFiles) {
            return;
        }
        if (place.uri().startsWith("hdfs:")) {
            place.resolve("/").find();
        }
    }
}
