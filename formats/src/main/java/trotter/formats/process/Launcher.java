package trotter.formats.process;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * What child processes inherit from the run.
 *
 * @param folder the absolute working folder
 * @param errors receives what they print besides their results
 */
public record Launcher(Path folder, Map<String, String> environment, OutputStream errors) {}
