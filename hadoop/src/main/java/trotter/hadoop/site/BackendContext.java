package trotter.hadoop.site;

import java.util.function.Consumer;
import trotter.engine.job.Backend;
import trotter.engine.remote.ClientEnvironment;
import trotter.formats.file.FileSystems;

/**
 * What a cluster back end is given by its session.
 *
 * @param notes takes a line for the user, such as where to watch a job
 */
public record BackendContext(
        HadoopSite site, FileSystems fileSystems, ClientEnvironment clientEnvironment, Consumer<String> notes) {
    /** Opens the Spark back end, whose jars are on the class path only when it is wanted. */
    public interface SparkProvider {
        /** @param local whether to run in this JVM whatever master is configured */
        Backend open(BackendContext client, boolean local);
    }
}
