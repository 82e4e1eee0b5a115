package trotter.session.script;

import java.util.List;
import trotter.formats.connector.TableSink;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.session.batch.JobServices;

/** Looks up functions, loaders and storers for the analyser, with the session's current folder and settings. */
public record SessionCatalog(JobServices jobs, Listener loads) implements Catalog {
    /** Is told of each LOAD before its loader is asked for a schema. */
    public interface Listener {
        void loading(FunctionSpec loader, Location location, Schema declared, Settings settings);
    }

    @Override
    public Settings settings() {
        return jobs.context().settings();
    }

    @Override
    public Binding function(FunctionSpec spec, Schema arguments) {
        return jobs.functions().bind(spec, arguments);
    }

    @Override
    public Input load(FunctionSpec loader, String location, Schema declared) {
        Location loaded = new Location(location, jobs.context().folder());
        loads.loading(loader, loaded, declared, settings());
        return jobs.connectors().source(loader, loaded, settings()).describe(declared);
    }

    @Override
    public Output store(FunctionSpec storer, String location, Schema schema, List<Integer> partitionBy) {
        Location stored = new Location(location, jobs.context().folder());
        TableSink sink = jobs.connectors().sink(new Sink.Store(stored, storer, schema, partitionBy));
        sink.validate();
        return new Output(stored, sink.warnings());
    }

    @Override
    public Caster command(FunctionSpec input, FunctionSpec output) {
        return jobs.streamCommands().check(input, output);
    }
}
