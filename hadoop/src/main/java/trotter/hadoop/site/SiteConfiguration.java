package trotter.hadoop.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/**
 * The settings in a site's XML files, parsed once. It is separate from {@link HadoopSite} because loading this class
 * loads Hadoop's classes too.
 */
public record SiteConfiguration(Map<String, String> fromFiles, SparkSite spark) {
    private static final List<String> NAMES =
            List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");

    private static final String ONLY_IN_DEFAULTS = "hadoop.common.configuration.version";

    static SiteConfiguration read(@Nullable Path folder, SparkSite spark) {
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
        return new SiteConfiguration(values, spark);
    }

    /**
     * The XML files' values, overridden by {@code spark.hadoop.*} and then by the settings. Another JVM needs no more to
     * reach the same cluster.
     */
    public Settings under(Settings settings) {
        return override(override(fromFiles, spark.hadoopSettings(settings)).values(), settings);
    }

    /**
     * The keys whose values the site or the user has chosen. Oozie, or a program that passes its {@code Configuration},
     * adds all of Hadoop's defaults to the settings, and nobody has chosen those.
     */
    public Set<String> chosenKeys(Settings settings) {
        Map<String, String> values = new HashMap<>(under(settings).values());
        if (values.containsKey(ONLY_IN_DEFAULTS)) {
            Configuration defaults = new Configuration(false);
            defaults.addResource("yarn-default.xml");
            defaults.addResource("mapred-default.xml");
            values.entrySet()
                    .removeIf(entry -> !fromFiles.containsKey(entry.getKey())
                            && entry.getValue().equals(defaults.getRaw(entry.getKey())));
        }
        return values.keySet();
    }

    private static Settings override(Map<String, String> earlier, Settings settings) {
        Map<String, String> values = new HashMap<>(earlier);
        values.putAll(settings.values());
        String oldStyle = settings.values().get(HadoopSite.OLD_DEFAULT_FILE_SYSTEM);
        if (oldStyle != null || settings.values().containsKey(HadoopSite.DEFAULT_FILE_SYSTEM)) {
            // The key has two names, and Hadoop takes whichever is set last, so keep only one.
            values.put(
                    HadoopSite.DEFAULT_FILE_SYSTEM,
                    settings.values().getOrDefault(HadoopSite.DEFAULT_FILE_SYSTEM, oldStyle));
            values.remove(HadoopSite.OLD_DEFAULT_FILE_SYSTEM);
        }
        return new Settings(values);
    }

    /** Hadoop's defaults, then the XML files, then the settings. */
    public Configuration configuration(Settings settings) {
        Configuration configuration = new JobConf();
        under(settings).values().forEach(configuration::set);
        // A key may have an older name too, and Hadoop takes the one that it is given last.
        settings.values().forEach(configuration::set);
        Kerberos.enableIfAsked(configuration);
        KeytabLogin.logIn(spark.properties(settings));
        return configuration;
    }
}
