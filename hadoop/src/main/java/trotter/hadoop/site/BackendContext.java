package trotter.hadoop.site;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import trotter.engine.job.Backend;
import trotter.engine.remote.ClientEnvironment;
import trotter.engine.remote.RemoteJob;
import trotter.formats.file.FileSystems;

/**
 * What a cluster back end is given by its session.
 *
 * @param notes takes a line for the user, such as where to watch a job
 * @param functionTokens gives what the session's functions need tokens for
 */
public record BackendContext(
        HadoopSite site,
        FileSystems fileSystems,
        ClientEnvironment clientEnvironment,
        Consumer<String> notes,
        Supplier<Collection<TokenSource>> functionTokens) {
    /** Everything that a job's tasks need tokens for. */
    public List<TokenSource> tokenSources(RemoteJob job) {
        return job.jobSpec().sameMachine()
                ? List.of()
                : Stream.concat(job.find(TokenSource.class).stream(), functionTokens.get().stream())
                        .toList();
    }

    /** Opens the Spark back end, whose jars are on the class path only when it is wanted. */
    public interface SparkProvider {
        /** @param local whether to run in this JVM whatever master is configured */
        Backend open(BackendContext client, boolean local);
    }
}
