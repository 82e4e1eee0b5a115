package trotter.compat.storage;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import trotter.compat.code.UserCode;
import trotter.engine.io.Loader;
import trotter.formats.connector.Connector;
import trotter.formats.connector.Locations;
import trotter.formats.connector.Output;
import trotter.formats.connector.TableSink;
import trotter.formats.connector.TableSource;
import trotter.formats.file.DataFile;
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
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** The connector for users' LoadFuncs and StoreFuncs. */
public record UserConnector(UserCode code, FileSystems fileSystems, Supplier<Settings> settings) implements Connector {

    @Override
    public boolean provides(String name) {
        return code.planning(settings.get()).find(name) != null;
    }

    @Override
    public TableSource source(FunctionSpec loader, Location location, Settings current) {
        return new UserSource(loader, location, current);
    }

    @Override
    public TableSink sink(Sink.Store store) {
        return new UserSink(store);
    }

    private final class UserSource implements TableSource {
        private final FunctionSpec spec;
        private final Location location;
        private final Settings current;

        UserSource(FunctionSpec spec, Location location, Settings current) {
            this.spec = spec;
            this.location = location;
            this.current = current;
        }

        @Override
        public Catalog.Input describe(Schema declared) {
            checkReachable(location);
            return new LoadFuncPlanner(code.planning(current), spec, location).describe(declared);
        }

        @Override
        public Loader open(Load load, Consumer<Diagnostic> warnings) {
            try {
                UserLoader loader = UserLoader.open(code, load, current);
                LoaderState state = loader.state();
                if (state != null) {
                    TableFolders.refuse(places(state.found()));
                }
                return loader;
            } catch (ScriptException error) {
                if (error.getCause() instanceof InvalidInputException) {
                    // If the location names files, this says what is missing as it does for any LOAD.
                    new InputFiles(location, fileSystems).all();
                }
                throw error;
            }
        }

        private List<Place> places(List<String> files) {
            try {
                return files.stream()
                        .map(file -> fileSystems.resolve(file, location.folder()))
                        .toList();
            } catch (ScriptException knownOnlyToTheLoader) {
                return List.of();
            }
        }

        /** A user's loader neither notices that a file changes, nor warns of hidden files that it leaves out. */
        @Override
        public Runnable watch(Loader loader, Consumer<Diagnostic> warnings) {
            try {
                // A loader that filters may never open most of the files, and one that reads no files may be given '.'
                // or '/'.
                if (loader.usesPredicates()
                        || fileSystems
                                .resolve(location.written(), location.folder())
                                .holdsWorkingFolder()) {
                    return () -> {};
                }
                InputFiles input = new InputFiles(location, fileSystems);
                List<DataFile> files = input.existing();
                input.omissions().forEach(warnings);
                return () -> input.checkUnchanged(files);
            } catch (ScriptException notFiles) {
                return () -> {};
            }
        }
    }

    private final class UserSink implements TableSink {
        private final Sink.Store store;
        private final Locations locations = new Locations(fileSystems);

        UserSink(Sink.Store store) {
            this.store = store;
        }

        @Override
        public void validate() {
            checkReachable(store.location());
            planner();
        }

        @Override
        public List<Place> checkWritable() {
            Path folder = planner().checkWritable();
            return folder == null
                    ? List.of()
                    : locations.route(
                            new Location(folder.toString(), store.location().folder()));
        }

        @Override
        public Output begin(Span span, Predicate<Location> isRead) {
            StoreFuncPlanner planner = planner();
            return new UserOutput(
                    planner, span, planner.at(span).call(planner::overwrites) && isRead.test(store.location()));
        }

        /** A storer that has accepted a location where files exist may well remove them. */
        @Override
        public boolean overwrites() {
            return locations.exists(store.location());
        }

        private StoreFuncPlanner planner() {
            return StoreFuncPlanner.of(code.planning(settings.get()), store);
        }
    }

    /** Users' code would wait many minutes for a name node that is down, and then say little. */
    private void checkReachable(Location location) {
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
