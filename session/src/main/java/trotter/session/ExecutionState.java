package trotter.session;

import java.util.ArrayList;
import java.util.List;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.parameter.Parameters;
import trotter.language.setting.Settings;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;
import trotter.session.batch.NativeJobs;
import trotter.session.batch.StoreBatch;
import trotter.session.script.SessionCatalog;

/** A namespace, and what running keeps beside it: the pending STOREs, and the statements that {@code history} lists. */
final class ExecutionState {
    final Namespace names;
    final StoreBatch batch;
    final NativeJobs nativeJobs;
    final EarlyLoads earlyLoads;
    final List<Statement> history = new ArrayList<>();

    ExecutionState(Services services, Parameters parameters) {
        names = new Namespace(services, new SessionCatalog(services.jobs(), this::loading), parameters);
        nativeJobs = new NativeJobs(services.jobs(), names.analyser, services.registrations()::localFiles);
        batch = new StoreBatch(services.jobs(), names.analyser::query, nativeJobs);
        earlyLoads = new EarlyLoads(names.analyser, batch, services.jobs().connectors());
    }

    private void loading(FunctionSpec loader, Location location, Schema declared, Settings settings) {
        earlyLoads.loading(loader, location, declared, settings);
    }
}
