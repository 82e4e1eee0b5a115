package trotter.formats.process;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import trotter.engine.task.JvmLocal;

/**
 * What child processes inherit from the run.
 *
 * @param folder the absolute working folder
 * @param errors receives what they print besides their results
 * @param root under it, the client's files lie at their own paths
 */
public record ProcessEnvironment(Path folder, Map<String, String> variables, OutputStream errors, Path root)
        implements JvmLocal {
    /** On the client's own machine. */
    public ProcessEnvironment(Path folder, Map<String, String> variables, OutputStream errors) {
        this(folder, variables, errors, Path.of("/"));
    }

    /** Where the file is that has this absolute path on the client. */
    public Path local(String clientPath) {
        return root.resolve(clientPath.substring(1));
    }
}
