package trotter.session.state;

import java.util.Locale;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Where a session's jobs run. It is chosen as the session starts. */
public enum Mode {
    LOCAL,
    MAPREDUCE,
    SPARK,
    SPARK_LOCAL;

    /** The mode that {@code -x} or {@code exectype} names. Tez's two run as their nearest kin. */
    public static Mode of(Settings settings) {
        return switch (settings.text(Setting.MODE).toLowerCase(Locale.ROOT)) {
            case "", "local", "tez_local" -> LOCAL;
            case "mapreduce", "mapred", "mr", "tez" -> MAPREDUCE;
            case "spark" -> SPARK;
            case "spark_local" -> SPARK_LOCAL;
            default -> throw settings.invalid(Setting.MODE, "local, mapreduce, spark or spark_local");
        };
    }

    /** Whether a path without a scheme means Hadoop's default file system, and not this machine's. */
    public boolean usesCluster() {
        return this == MAPREDUCE || this == SPARK;
    }
}
