package trotter.session.state;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import trotter.formats.process.ProcessEnvironment;

/**
 * What a run takes from the process around it. Nothing else reads the process's own folder, environment or streams.
 *
 * @param folder the absolute working folder at the start
 * @param properties settings from the JVM's own {@code -D} flags
 * @param out receives results only
 */
public record Host(
        Path folder,
        Map<String, String> environment,
        Map<String, String> properties,
        InputStream in,
        OutputStream out,
        OutputStream err) {
    private static final Set<String> JVM_PREFIXES =
            Set.of("java", "jdk", "sun", "os", "user", "file", "line", "path", "native", "stdin", "stdout", "stderr");

    /** A host with no input, whose output goes nowhere. */
    public static Host silent(Path folder, Map<String, String> environment) {
        return new Host(
                folder,
                environment,
                Map.of(),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream());
    }

    /** The system properties that the JVM did not set itself. */
    public static Map<String, String> jvmProperties() {
        Map<String, String> properties = new HashMap<>();
        for (String key : System.getProperties().stringPropertyNames()) {
            if (!JVM_PREFIXES.contains(key.substring(0, Math.max(0, key.indexOf('.'))))) {
                properties.put(key, System.getProperty(key));
            }
        }
        return properties;
    }

    public Path home() {
        return folder.resolve(environment.getOrDefault("HOME", System.getProperty("user.home")));
    }

    public ProcessEnvironment processEnvironment() {
        return new ProcessEnvironment(folder, environment, err);
    }

    /** A child process with this host's folder and environment. */
    public ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }
}
