package trotter.compat.code;

import java.net.URI;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import trotter.language.setting.Setting;

/** In a local mode, users' code knows of the cluster, but a path without a scheme is on this machine. */
public final class LocalMode {
    private static final String SITE_DEFAULT = "pig.site.defaultFS";

    private LocalMode() {}

    public static boolean holdsFor(String mode) {
        return mode.isEmpty() || mode.toUpperCase(Locale.ROOT).endsWith("LOCAL");
    }

    /** Sets a configuration up for a local mode, and writes the mode's name in it as Apache Pig does. */
    public static void apply(Configuration conf) {
        String named = conf.get(Setting.MODE.key(), "");
        String mode = named.isEmpty() ? "LOCAL" : named.toUpperCase(Locale.ROOT);
        conf.set(Setting.MODE.key(), mode);
        if (holdsFor(mode)) {
            conf.setIfUnset(SITE_DEFAULT, conf.get(FileSystem.FS_DEFAULT_NAME_KEY, FileSystem.DEFAULT_FS));
            conf.set(FileSystem.FS_DEFAULT_NAME_KEY, FileSystem.DEFAULT_FS);
            conf.set("mapreduce.framework.name", "local");
        }
    }

    /** Gives {@code hdfs:///path} the cluster's host, which Hadoop would take from the default file system. */
    public static String qualify(String location, Configuration conf) {
        URI site = new Path(conf.getTrimmed(SITE_DEFAULT, FileSystem.DEFAULT_FS)).toUri();
        return site.getAuthority() == null
                ? location
                : location.replace(site.getScheme() + ":///", site.getScheme() + "://" + site.getAuthority() + "/");
    }
}
