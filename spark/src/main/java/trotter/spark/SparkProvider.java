package trotter.spark;

import trotter.engine.job.Backend;
import trotter.hadoop.site.Client;

/** How a session finds this module. */
public final class SparkProvider implements Client.SparkProvider {
    @Override
    public Backend open(Client client, boolean local) {
        return new SparkBackend(client, local);
    }
}
