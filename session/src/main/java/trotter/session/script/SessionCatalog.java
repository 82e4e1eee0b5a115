package trotter.session.script;

import trotter.engine.function.FunctionLibrary;
import trotter.formats.Connectors;
import trotter.formats.stream.StreamCommands;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.session.state.SessionContext;

/** Looks up functions, loaders and storers for the analyser, with the session's current folder and settings. */
public record SessionCatalog(
        SessionContext context,
        FunctionLibrary functions,
        Connectors connectors,
        StreamCommands streamCommands,
        Listener loads)
        implements Catalog {
    /** Is told of each LOAD before its loader is asked for a schema. */
    public interface Listener {
        void loading(FunctionSpec loader, Location location, Schema declared, Settings settings);
    }

    public SessionCatalog watching(Listener listener) {
        return new SessionCatalog(context, functions, connectors, streamCommands, listener);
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
        return connectors.source(loader, loaded, context.settings()).describe(declared);
    }

    @Override
    public Location store(FunctionSpec storer, String location, Schema schema) {
        Location stored = new Location(location, context.folder());
        connectors.sink(new Sink.Store(stored, storer, schema)).validate();
        return stored;
    }

    @Override
    public Caster command(FunctionSpec input, FunctionSpec output) {
        return streamCommands.check(input, output);
    }
}
