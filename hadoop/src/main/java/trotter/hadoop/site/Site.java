package trotter.hadoop.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Settings;

/**
 * The Hadoop installation that the environment names. Making one loads no Hadoop class.
 *
 * @param folder holds its XML files, if there is one
 */
public record Site(@Nullable Path folder) {
    private static final List<String> FILES =
            List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");

    public static Site of(Map<String, String> environment) {
        String named = environment.getOrDefault("HADOOP_CONF_DIR", "");
        String home = environment.getOrDefault("HADOOP_HOME", "");
        return new Site(!named.isEmpty() ? Path.of(named) : home.isEmpty() ? null : Path.of(home, "etc", "hadoop"));
    }

    /** What the XML files say, and over it the settings: all that another JVM needs to reach the same cluster. */
    public Settings under(Settings settings) {
        Configuration files = new Configuration(false);
        for (String name : FILES) {
            if (folder != null && Files.isRegularFile(folder.resolve(name))) {
                files.addResource(
                        new org.apache.hadoop.fs.Path(folder.resolve(name).toUri()));
            }
        }
        Map<String, String> values = new HashMap<>();
        files.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        values.putAll(settings.values());
        return new Settings(values);
    }

    /** Hadoop's defaults, then the XML files, then the settings. */
    public Configuration configuration(Settings settings) {
        Configuration configuration = new JobConf();
        under(settings).values().forEach(configuration::set);
        return configuration;
    }
}
