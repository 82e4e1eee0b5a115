package trotter.spark;

import trotter.engine.job.Backend;
import trotter.hadoop.site.BackendContext;

/** How a session finds this module. */
public final class SparkProvider implements BackendContext.SparkProvider {
    @Override
    public Backend open(BackendContext client, boolean local) {
        return new SparkBackend(client, local);
    }
}
