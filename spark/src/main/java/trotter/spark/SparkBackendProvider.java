package trotter.spark;

import trotter.engine.job.Backend;
import trotter.hadoop.site.BackendContext;

/** The service through which a session opens the Spark back end. */
public final class SparkBackendProvider implements BackendContext.SparkProvider {
    @Override
    public Backend open(BackendContext client, boolean local) {
        return new SparkBackend(client, local);
    }
}
