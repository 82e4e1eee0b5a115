package trotter.formats.connector;

import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;

/**
 * Makes the sources and sinks of one kind of storage, which need not be files. A script chooses it by the name after
 * USING.
 *
 * <p>To add one, list its class in {@code META-INF/services/trotter.formats.connector.Connector}. Each session makes its
 * own instance, when a script first uses a name that is not built in. It reports every error as a {@code ScriptException},
 * to which the caller adds the place in the script.
 */
public interface Connector {
    /** Whether it has a loader or storer of this name. */
    boolean provides(String name);

    /** The source of a LOAD. This is called often, so it should only check the arguments and touch no data. */
    TableSource source(FunctionSpec loader, Location location, Settings settings);

    /** The sink of a STORE. This is called often, so it should only check the arguments and touch no data. */
    TableSink sink(Sink.Store store);
}
