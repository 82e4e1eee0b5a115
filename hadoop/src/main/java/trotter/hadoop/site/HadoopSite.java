package trotter.hadoop.site;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Settings;

/**
 * The Hadoop installation that the environment names. Making one loads no Hadoop class.
 *
 * @param folder holds its XML files; without one, they are looked for on the class path
 */
public record HadoopSite(@Nullable Path folder) {
    public static final String DEFAULT_FILE_SYSTEM = "fs.defaultFS";
    private static final String OLD_DEFAULT_FILE_SYSTEM = "fs.default.name";
    private static final String FRAMEWORK = "mapreduce.framework.name";

    /** {@code HADOOP_CONF_DIR}, or else a folder of {@code PIG_CLASSPATH} with the files, or else the one in {@code HADOOP_HOME}. */
    public static HadoopSite of(Map<String, String> environment) {
        String named = environment.getOrDefault("HADOOP_CONF_DIR", "");
        if (!named.isEmpty()) {
            return new HadoopSite(Path.of(named));
        }
        for (String entry : environment.getOrDefault("PIG_CLASSPATH", "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && new File(entry, "core-site.xml").isFile()) {
                return new HadoopSite(Path.of(entry));
            }
        }
        String home = environment.getOrDefault("HADOOP_HOME", "");
        return new HadoopSite(home.isEmpty() ? null : Path.of(home, "etc", "hadoop"));
    }

    /** Whether the folder's files or the settings name YARN, or a default file system other than this machine's. */
    public boolean hasCluster(Settings settings) {
        Map<String, String> values = (folder == null ? settings : under(settings)).values();
        String files = values.getOrDefault(DEFAULT_FILE_SYSTEM, values.getOrDefault(OLD_DEFAULT_FILE_SYSTEM, "file:"));
        return !files.strip().startsWith("file:")
                || !values.getOrDefault(FRAMEWORK, "local").strip().equals("local");
    }

    /** What the XML files say, and over it the settings: all that another JVM needs to reach the same cluster. */
    public Settings under(Settings settings) {
        Map<String, String> values = SiteFiles.read(folder);
        values.putAll(settings.values());
        String oldStyle = settings.values().get(OLD_DEFAULT_FILE_SYSTEM);
        if (oldStyle != null || settings.values().containsKey(DEFAULT_FILE_SYSTEM)) {
            // Hadoop takes whichever of the two names it is given last.
            values.put(DEFAULT_FILE_SYSTEM, settings.values().getOrDefault(DEFAULT_FILE_SYSTEM, oldStyle));
            values.remove(OLD_DEFAULT_FILE_SYSTEM);
        }
        return new Settings(values);
    }

    /** Hadoop's defaults, then the XML files, then the settings. */
    public Configuration configuration(Settings settings) {
        Configuration configuration = SiteFiles.overDefaults(under(settings));
        // A key may have an older name too, and Hadoop takes the one that it is given last.
        settings.values().forEach(configuration::set);
        return configuration;
    }
}
