package trotter.session;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.Connectors;
import trotter.formats.connector.TableSink;
import trotter.language.analysis.Analyser;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;
import trotter.session.batch.StoreBatch;

/**
 * The LOADs that were analysed before a pending STORE wrote their input, and so could not see its schema. Apache Pig
 * reads the script anew after each batch. Here only the definitions from the first such LOAD on are analysed again.
 */
final class EarlyLoads {
    private final Analyser analyser;
    private final StoreBatch batch;
    private final Connectors connectors;
    private final List<Statement> definitions = new ArrayList<>();

    private @Nullable Runnable rewind;
    /** A STORE that an early LOAD would have got its fields' names from. */
    private @Nullable Sink describer;

    private boolean urgent;

    EarlyLoads(Analyser analyser, StoreBatch batch, Connectors connectors) {
        this.analyser = analyser;
        this.batch = batch;
        this.connectors = connectors;
    }

    void loading(FunctionSpec loader, Location location, Schema declared, Settings settings) {
        for (Sink sink : batch.writersOf(location)) {
            if (sink.action() instanceof Sink.Store store) {
                rewind = rewind == null ? analyser.checkpoint() : rewind;
                TableSink written = connectors.sink(store);
                describer = written.storesSchema() ? sink : describer;
                urgent |= (written.replacesSchema()
                                && connectors
                                        .source(loader, store.location(), settings)
                                        .misreads(store.schema()))
                        || connectors.source(loader, location, settings).needsInput(declared);
            }
        }
    }

    boolean exist() {
        return rewind != null;
    }

    /**
     * Whether the batch must run now, because an early LOAD needs its input to exist, or has taken the schema of output
     * that is about to be replaced.
     */
    boolean cannotWait() {
        return urgent;
    }

    void defined(Statement statement) {
        if (exist()) {
            definitions.add(statement);
        }
    }

    /** Called once the batch has run. An error that only now shows waits with its alias until something reads it. */
    void redefine() {

        if (rewind != null) {
            List<Statement> again = List.copyOf(definitions);
            rewind.run();
            forget();
            again.forEach(analyser::defineInScript);
            analyser.takeWarnings();
        }
    }

    void forget() {
        definitions.clear();
        rewind = null;
        describer = null;
        urgent = false;
    }

    /** Adds a note to an error that may come from an early LOAD's missing schema. */
    ScriptException explain(ScriptException error) {
        if (describer == null) {
            return error;
        }
        String note = "if a LOAD needs the schema that the STORE at "
                + describer.label().span() + " leaves, write exec; after that STORE";
        return error.map(problem -> problem.withNote(note));
    }
}
