package trotter.spark;

import org.apache.spark.package$;
import trotter.engine.job.Backend;
import trotter.hadoop.site.BackendContext;
import trotter.language.source.Diagnostic;

/** The service through which a session opens the Spark back end. */
public final class SparkBackendProvider implements BackendContext.SparkProvider {
    @Override
    public Backend open(BackendContext client, boolean local) {
        checkVersion(package$.MODULE$.SPARK_VERSION());
        return new SparkBackend(client, local);
    }

    /** @param version may end in a vendor's suffix, as in {@code 3.5.1-amzn-0} */
    static void checkVersion(String version) {
        if (!version.startsWith("3.5.") && !version.startsWith("4.")) {
            throw Diagnostic.error("Trotter runs on Spark 3.5 and 4.x, but this is Spark " + version, null)
                    .withLabel("point SPARK_HOME at one of those, or use -x mapreduce")
                    .exception();
        }
    }
}
