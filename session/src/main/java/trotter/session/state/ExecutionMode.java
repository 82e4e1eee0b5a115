package trotter.session.state;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.hadoop.site.HadoopSite;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Where a session's jobs run. It is chosen as the session starts. */
public enum ExecutionMode {
    LOCAL,
    MAPREDUCE,
    SPARK,
    SPARK_LOCAL;

    /** The mode that {@code -x} or {@code exectype} names, or else local. */
    public static ExecutionMode of(Settings settings) {
        String name = settings.text(Setting.MODE);
        ExecutionMode mode = name.isEmpty() ? LOCAL : named(name);
        if (mode == null) {
            throw settings.invalid(Setting.MODE, "local, mapreduce, spark or spark_local");
        }
        return mode;
    }

    /** Null if no mode has the name. {@code tez} runs as MapReduce, and {@code tez_local} as local. */
    public static @Nullable ExecutionMode named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "local", "tez_local" -> LOCAL;
            case "mapreduce", "mapred", "mr", "tez" -> MAPREDUCE;
            case "spark" -> SPARK;
            case "spark_local" -> SPARK_LOCAL;
            default -> null;
        };
    }

    /** Settings that name a mode: their own, or else mapreduce if a cluster is configured. With neither, it is local. */
    public static Settings chosen(Settings settings, Map<String, String> environment) {
        return settings.text(Setting.MODE).isEmpty()
                        && HadoopSite.of(environment).hasCluster(settings)
                ? settings.with(Setting.MODE.key(), "mapreduce")
                : settings;
    }

    /** Whether a path without a scheme means Hadoop's default file system, and not this machine's. */
    public boolean usesCluster() {
        return this == MAPREDUCE || this == SPARK;
    }
}
