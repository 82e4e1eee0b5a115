package trotter.hadoop.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** Reads Hadoop's XML files. It is apart from {@link HadoopSite} because the JVM loads Hadoop's classes just to verify it. */
final class SiteFiles {
    private static final List<String> NAMES =
            List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");

    private SiteFiles() {}

    static Map<String, String> read(@Nullable Path folder) {
        Map<String, String> values = new HashMap<>();
        for (String name : NAMES) {
            Configuration file = new Configuration(false);
            if (folder == null) {
                file.addResource(name);
            } else if (Files.isRegularFile(folder.resolve(name))) {
                file.addResource(
                        new org.apache.hadoop.fs.Path(folder.resolve(name).toUri()));
            }
            try {
                file.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
            } catch (RuntimeException unreadable) {
                String reason = String.valueOf(Objects.requireNonNullElse(unreadable.getCause(), unreadable)
                        .getMessage());
                throw Diagnostic.error(
                                "cannot read Hadoop's settings in '" + (folder == null ? name : folder.resolve(name))
                                        + "'",
                                null)
                        .withLabel("mend the file, or point HADOOP_CONF_DIR at another folder")
                        .withNote(String.join(
                                " ", reason.lines().limit(2).map(String::strip).toList()))
                        .exception();
            }
        }
        return values;
    }

    static Configuration overDefaults(Settings settings) {
        Configuration configuration = new JobConf();
        settings.values().forEach(configuration::set);
        return configuration;
    }
}
