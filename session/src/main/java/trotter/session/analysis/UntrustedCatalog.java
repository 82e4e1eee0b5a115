package trotter.session.analysis;

import java.util.List;
import trotter.engine.builtin.Builtins;
import trotter.formats.Connectors;
import trotter.formats.connector.Output;
import trotter.formats.text.delimited.PigStreaming;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.session.register.Registrations;
import trotter.session.state.SessionContext;

/**
 * Runs only built-in functions and formats. Any other class that a script names is looked up but not initialised, even if it
 * is on Trotter's own class path, and what it would give is unresolved.
 */
public record UntrustedCatalog(Catalog real, Connectors connectors, Registrations registrations, SessionContext context)
        implements Catalog {
    @Override
    public Binding function(FunctionSpec spec, Schema arguments) {
        Builtins builtins = new Builtins();
        if (builtins.has(spec.name())) {
            return builtins.bind(spec, arguments);
        }
        return registrations.connector().provides(spec.name())
                ? Binding.unresolved(spec, arguments)
                : real.function(spec, arguments);
    }

    @Override
    public Input load(FunctionSpec loader, String location, Schema declared) {
        return connectors.isExternal(loader.name())
                ? new Input(
                        new Location(location, context.folder()), declared.known() ? declared : Schema.UNRESOLVED, true)
                : real.load(loader, declared.known() ? location : context.locate(location), declared);
    }

    @Override
    public Output store(FunctionSpec storer, String location, Schema schema, List<Integer> partitionBy) {
        return connectors.isExternal(storer.name())
                ? new Output(new Location(location, context.folder()), List.of())
                : real.store(storer, location, schema, partitionBy);
    }

    @Override
    public Caster command(FunctionSpec input, FunctionSpec output) {
        return PigStreaming.of(input) == null || PigStreaming.of(output) == null
                ? Caster.TEXT
                : real.command(input, output);
    }

    @Override
    public Settings settings() {
        return real.settings();
    }
}
