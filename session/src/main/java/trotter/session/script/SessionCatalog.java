package trotter.session.script;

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
import trotter.session.state.SessionContext;

/** Looks up functions, loaders and storers for the analyser, with the session's current folder and settings. */
public final class SessionCatalog implements Catalog {
    /** Is told of each LOAD before its loader is asked for a schema. */
    public interface Listener {
        void loading(FunctionSpec loader, Location location, Schema declared, Settings settings);
    }

    private final SessionContext context;
    private final FunctionLibrary functions;
    private final Formats formats;
    private final Programs programs;
    private final Listener loads;

    public SessionCatalog(SessionContext context, FunctionLibrary functions, Formats formats, Programs programs) {
        this(context, functions, formats, programs, (loader, location, declared, settings) -> {});
    }

    private SessionCatalog(
            SessionContext context, FunctionLibrary functions, Formats formats, Programs programs, Listener loads) {
        this.loads = loads;
        this.context = context;
        this.functions = functions;
        this.formats = formats;
        this.programs = programs;
    }

    public SessionCatalog watching(Listener listener) {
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
        loads.loading(loader, loaded, declared, context.settings());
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
