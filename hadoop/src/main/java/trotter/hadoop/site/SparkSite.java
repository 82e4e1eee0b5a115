package trotter.hadoop.site;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/**
 * The Spark installation that the environment names. It loads no class of Spark's or Hadoop's, because the class path and
 * the file systems depend on it.
 */
public record SparkSite(Map<String, String> environment) {
    private static final String HADOOP_PREFIX = "spark.hadoop.";

    /**
     * Spark's properties: {@code spark-defaults.conf}, then {@code SPARK_MASTER}, then the settings. The mode
     * spark_local takes only the settings, and the modes without Spark take nothing.
     */
    public Map<String, String> properties(Settings settings) {
        String mode = settings.text(Setting.MODE);
        Map<String, String> properties = new HashMap<>();
        if (mode.equalsIgnoreCase("spark")) {
            properties.putAll(installed());
        } else if (!mode.equalsIgnoreCase("spark_local")) {
            return properties;
        }
        properties.putAll(settings.values());
        properties.keySet().removeIf(key -> !key.startsWith("spark."));
        return properties;
    }

    /** What the properties {@code spark.hadoop.*} set, by Hadoop's names. */
    public Settings hadoopSettings(Settings settings) {
        Map<String, String> values = new HashMap<>();
        properties(settings).forEach((key, value) -> {
            if (key.startsWith(HADOOP_PREFIX)) {
                values.put(key.substring(HADOOP_PREFIX.length()), value);
            }
        });
        return new Settings(values);
    }

    /** The entries that {@code spark-submit} adds to the driver's class path. Executors have their own. */
    public List<String> extraClassPath(Settings settings) {
        return Stream.of(
                        properties(settings).getOrDefault("spark.driver.extraClassPath", ""),
                        environment.getOrDefault("SPARK_DIST_CLASSPATH", ""))
                .flatMap(path -> Stream.of(path.split(File.pathSeparator)))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private Map<String, String> installed() {
        String home = environment.getOrDefault("SPARK_HOME", "");
        String folder = environment.getOrDefault("SPARK_CONF_DIR", home.isEmpty() ? "" : home + "/conf");
        Path file = Path.of(folder, "spark-defaults.conf");
        Map<String, String> properties = new HashMap<>();
        if (!folder.isEmpty() && Files.exists(file)) {
            Properties defaults = new Properties();
            try (Reader text = Files.newBufferedReader(file)) {
                defaults.load(text);
            } catch (IOException failure) {
                throw Diagnostic.error("cannot read " + file + ": " + failure, null)
                        .exception(failure);
            }
            defaults.stringPropertyNames()
                    .forEach(
                            key -> properties.put(key, defaults.getProperty(key).strip()));
        }
        if (!environment.getOrDefault("SPARK_MASTER", "").isEmpty()) {
            properties.put("spark.master", environment.get("SPARK_MASTER"));
        }
        return properties;
    }
}
