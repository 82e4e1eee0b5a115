package trotter.session.script;

import java.util.function.BiConsumer;
import trotter.engine.function.FunctionLibrary;
import trotter.formats.Formats;
import trotter.formats.stream.Programs;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.session.state.Context;

/** Tells analysis about the built-in functions and formats, as of the session's current folder and settings. */
public final class SessionCatalog implements Catalog {
    private final Context context;
    private final FunctionLibrary functions;
    private final Formats formats;
    private final Programs programs;
    private final BiConsumer<FunctionSpec, Location> loads;

    public SessionCatalog(Context context, FunctionLibrary functions, Formats formats, Programs programs) {
        this(context, functions, formats, programs, (loader, location) -> {});
    }

    private SessionCatalog(
            Context context,
            FunctionLibrary functions,
            Formats formats,
            Programs programs,
            BiConsumer<FunctionSpec, Location> loads) {
        this.loads = loads;
        this.context = context;
        this.functions = functions;
        this.formats = formats;
        this.programs = programs;
    }

    /** The same, but telling of each LOAD before its loader is asked. */
    public SessionCatalog watching(BiConsumer<FunctionSpec, Location> listener) {
        return new SessionCatalog(context, functions, formats, programs, listener);
    }

    public Formats formats() {
        return formats;
    }

    @Override
    public Settings settings() {
        return context.settings();
    }

    @Override
    public Binding function(FunctionSpec spec, Schema arguments) {
        return functions.bind(spec, arguments);
    }

    @Override
    public Input load(FunctionSpec loader, String location, Schema declared) {
        Location loaded = new Location(location, context.folder());
        loads.accept(loader, loaded);
        return formats.load(loader, loaded, declared, context.settings());
    }

    @Override
    public Location store(FunctionSpec storer, String location, Schema schema) {
        return formats.store(storer, new Location(location, context.folder()), schema);
    }

    @Override
    public Caster command(FunctionSpec input, FunctionSpec output) {
        return programs.check(input, output);
    }
}
