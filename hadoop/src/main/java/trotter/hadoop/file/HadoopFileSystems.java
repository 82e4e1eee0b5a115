package trotter.hadoop.file;

import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.FileSystem;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.hadoop.site.HadoopSite;
import trotter.hadoop.site.KeytabLogin;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** Opens any file system that Hadoop has a class for, configured by the site's files and the current settings. */
public final class HadoopFileSystems implements FileSystems.Provider {
    /**
     * Prefixes of settings that no file system reads. They are not sent with a connection, and changing them needs no
     * new one.
     */
    private static final List<String> UNRELATED =
            List.of("pig.", "job.", "yarn.", "mapreduce.", "mapred.", "spark.", "default_parallel");

    /** The port that an HDFS address has unless it says otherwise. */
    private static final String USUAL_PORT = ":8020";

    private final HadoopSite site;
    private final Supplier<Settings> settings;
    private final Supplier<ClassLoader> registered;
    private final Map<List<@Nullable Object>, HadoopFileSystem> reached = new HashMap<>();
    private @Nullable Settings seen;
    private Map<String, String> values = Map.of();
    private @Nullable Configuration configuration;

    /** @param registered finds the classes of registered jars, and is asked only for what the class path lacks */
    public HadoopFileSystems(HadoopSite site, Supplier<Settings> settings, Supplier<ClassLoader> registered) {
        this.site = site;
        this.settings = settings;
        this.registered = registered;
    }

    @Override
    public synchronized @Nullable FileSystem connect(String scheme, String authority) {
        if (isWeb(scheme)) {
            return null;
        }
        Configuration current = configuration();
        String root = scheme + "://" + usualAuthority(scheme, authority);
        // An embedding program may use one session as several users.
        UserGroupInformation user = currentUser();
        List<@Nullable Object> key = Arrays.asList(root, user);
        HadoopFileSystem known = reached.get(key);
        if (known == null) {
            if (!FileSystemClasses.find(scheme, current, registered)) {
                return null;
            }
            known = new HadoopFileSystem(
                    new Connection(root, values, current, user, settings.get().number(Setting.CONNECT_SECONDS)));
            reached.put(key, known);
        }
        return known;
    }

    /**
     * Whether {@link #connect} would find a class for a scheme. It neither logs in nor connects.
     *
     * @throws ScriptException if the scheme is known, and its jar is missing
     */
    public boolean has(String scheme, Settings current) {
        return !isWeb(scheme)
                && FileSystemClasses.find(
                        scheme,
                        Connection.configuration(site.read().under(current).values()),
                        registered);
    }

    /** Hadoop's HTTP file system knows no file's size, so every file would seem empty. */
    private static boolean isWeb(String scheme) {
        return scheme.equals("http") || scheme.equals("https");
    }

    private static @Nullable UserGroupInformation currentUser() {
        try {
            return UserGroupInformation.getCurrentUser();
        } catch (IOException reportedByTheFirstCall) {
            return null;
        }
    }

    /** The URI of the user's folder on the default file system, or null if that is this machine's. */
    public synchronized @Nullable String home() {
        URI root = defaultRoot();
        if (root.getScheme().equals("file")) {
            return null;
        }
        Place top = new FileSystems(List.of(this)).resolve(root.getScheme() + "://" + authority(root) + "/", "/");
        try {
            return top.fileSystem().uri(((HadoopFileSystem) top.fileSystem()).home());
        } catch (IOException failure) {
            throw top.cannot("reach", failure);
        }
    }

    /** Hadoop's defaults, the site's files and the settings. It is shared, so change only a copy. */
    synchronized Configuration configuration() {
        Settings now = settings.get();
        if (configuration == null || seen == null || !now.values().equals(seen.values())) {
            Map<String, String> wanted = new HashMap<>(site.read().under(now).values());
            wanted.keySet().removeIf(key -> UNRELATED.stream().anyMatch(key::startsWith));
            if (configuration == null || !wanted.equals(values)) {
                values = Map.copyOf(wanted);
                configuration = Connection.configuration(values);
                reached.clear();
            }
            KeytabLogin.logIn(site.spark().properties(now));
            seen = now;
        }
        return configuration;
    }

    /** Gives the default file system's authority one spelling, so that a LOAD is seen to read what a STORE writes. */
    private String usualAuthority(String scheme, String written) {
        URI root = defaultRoot();
        String usual = authority(root);
        if (scheme.equals(root.getScheme())
                && (written.isEmpty()
                        || written.equalsIgnoreCase(usual)
                        || (scheme.equals("hdfs")
                                && (usual.equalsIgnoreCase(written + USUAL_PORT)
                                        || written.equalsIgnoreCase(usual + USUAL_PORT))))) {
            return usual;
        }
        if (scheme.equals("hdfs") && written.isEmpty()) {
            throw Diagnostic.error("'hdfs:///' names no name node, and the default file system is not HDFS", null)
                    .withLabel("set HADOOP_CONF_DIR to the folder that holds core-site.xml, or write hdfs://HOST:PORT/")
                    .exception();
        }
        return written;
    }

    private URI defaultRoot() {
        try {
            return org.apache.hadoop.fs.FileSystem.getDefaultUri(configuration());
        } catch (IllegalArgumentException invalid) {
            throw Diagnostic.error(
                            HadoopSite.DEFAULT_FILE_SYSTEM + " is '"
                                    + configuration().get(HadoopSite.DEFAULT_FILE_SYSTEM)
                                    + "', but must be a URI such as hdfs://HOST:PORT",
                            null)
                    .exception();
        }
    }

    private static String authority(URI uri) {
        return Objects.requireNonNullElse(uri.getAuthority(), "");
    }
}
