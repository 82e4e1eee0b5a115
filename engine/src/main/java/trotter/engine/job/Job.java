package trotter.engine.job;

import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.io.Loader;
import trotter.engine.io.Storer;
import trotter.engine.io.StreamCommand;
import trotter.engine.vector.Batch;
import trotter.language.plan.Query;
import trotter.language.setting.Settings;

/**
 * A query and all that it needs from outside the engine.
 *
 * @param query as analysis made it; the engine optimises it
 * @param loaders by the id of each LOAD
 * @param storers by the id of each STORE's sink
 * @param programs by the id of each STREAM
 * @param dumps receives the rows of the DUMP sinks in order, one call at a time
 */
public record Job(
        Query query,
        Map<Integer, Loader> loaders,
        Map<Integer, Storer> storers,
        Map<Integer, StreamCommand> programs,
        Consumer<Batch> dumps,
        FunctionLibrary functions,
        Settings settings,
        Progress progress) {
    /** Passes a DUMP's rows to the client, and throws if the job is cancelled meanwhile. */
    public void deliver(Iterator<Batch> rows) {
        while (rows.hasNext()) {
            if (progress.isCancelled()) {
                throw new CancellationException();
            }
            dumps.accept(rows.next());
        }
    }
}
