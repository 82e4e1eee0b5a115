package trotter.hadoop.site;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Settings;

/**
 * The Hadoop installation that the environment names. Making one loads no Hadoop class.
 *
 * @param folder holds its XML files; without one, they are looked for on the class path
 * @param spark may add settings of Hadoop's in the Spark modes
 */
public record HadoopSite(@Nullable Path folder, SparkSite spark) {
    public static final String DEFAULT_FILE_SYSTEM = "fs.defaultFS";
    static final String OLD_DEFAULT_FILE_SYSTEM = "fs.default.name";
    private static final String FRAMEWORK = "mapreduce.framework.name";

    public HadoopSite(@Nullable Path folder) {
        this(folder, new SparkSite(Map.of()));
    }

    public static HadoopSite of(Map<String, String> environment) {
        return new HadoopSite(findFolder(environment), new SparkSite(environment));
    }

    /** {@code HADOOP_CONF_DIR}, or else a folder of {@code PIG_CLASSPATH} with the files, or else the one in {@code HADOOP_HOME}. */
    private static @Nullable Path findFolder(Map<String, String> environment) {
        String named = environment.getOrDefault("HADOOP_CONF_DIR", "");
        if (!named.isEmpty()) {
            return Path.of(named);
        }
        for (String entry : environment.getOrDefault("PIG_CLASSPATH", "").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && new File(entry, "core-site.xml").isFile()) {
                return Path.of(entry);
            }
        }
        String home = environment.getOrDefault("HADOOP_HOME", "");
        return home.isEmpty() ? null : Path.of(home, "etc", "hadoop");
    }

    /** Whether the folder's files or the settings name YARN, or a default file system other than this machine's. */
    public boolean hasCluster(Settings settings) {
        Map<String, String> values = (folder == null ? settings : read().under(settings)).values();
        String files = values.getOrDefault(DEFAULT_FILE_SYSTEM, values.getOrDefault(OLD_DEFAULT_FILE_SYSTEM, "file:"));
        return !files.strip().startsWith("file:")
                || !values.getOrDefault(FRAMEWORK, "local").strip().equals("local");
    }

    /** Parses the XML files. */
    public SiteConfiguration read() {
        return SiteConfiguration.read(folder, spark);
    }
}
