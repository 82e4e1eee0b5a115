package trotter.session.state;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.SpillFolder;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.formats.file.StandardStreams;
import trotter.hadoop.file.HadoopFileSystems;
import trotter.hadoop.site.HadoopSite;
import trotter.language.setting.Restrictions;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.session.outcome.Observer;

/** What all the scripts of a session share, including those that {@code exec} runs. */
public final class SessionContext {
    private final Host host;

    private final StandardOutput results;
    private final StandardStreams streams;
    private final ExecutionMode mode;
    private final FileSystems fileSystems =
            new FileSystems(List.of((scheme, authority) -> hadoop().connect(scheme, authority)));
    private final Cancellation cancellation = new Cancellation();
    private volatile Observer observer;
    private Settings settings;
    private Restrictions restrictions;
    private @Nullable HadoopFileSystems hadoop;
    private Supplier<ClassLoader> registered = () -> SessionContext.class.getClassLoader();
    private @Nullable String otherFolder;

    /** Null while it is still the home folder on a cluster, which depends on the settings. */
    private @Nullable String folder;

    public SessionContext(Host host, Settings settings, Observer observer) {
        this.host = host;
        this.observer = observer;
        this.settings = settings;
        restrictions = Restrictions.NONE.and(settings);
        results = new StandardOutput(host.out());
        mode = ExecutionMode.of(settings);
        streams = new StandardStreams(host.in(), results, this::temporaryFolder);
        folder = mode.usesCluster() ? null : host.folder().toString();
    }

    public ExecutionMode mode() {
        return mode;
    }

    /** The file systems other than this machine's. Asking loads Hadoop. */
    public synchronized HadoopFileSystems hadoop() {
        if (hadoop == null) {
            hadoop = new HadoopFileSystems(HadoopSite.of(host.environment()), this::settings, () -> registered.get());
        }
        return hadoop;
    }

    /** Tells where the classes of registered jars are, among which a file system may be. */
    public void findClassesWith(Supplier<ClassLoader> loader) {
        registered = loader;
    }

    public Host host() {
        return host;
    }

    public Observer observer() {
        return observer;
    }

    /** Replaces the observer. */
    public void observeWith(Observer observer) {
        this.observer = observer;
    }

    public StandardOutput results() {
        return results;
    }

    public StandardStreams streams() {
        return streams;
    }

    private Place temporaryFolder() {
        return mode.usesCluster()
                ? place(".")
                : localPlace(SpillFolder.path(settings).toString());
    }

    public FileSystems fileSystems() {
        return fileSystems;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public Settings settings() {
        return settings;
    }

    public Restrictions restrictions() {
        return restrictions;
    }

    /** For a script's SET, which cannot lift a restriction. */
    public void set(String key, String value) {
        adopt(settings.with(key, value));
    }

    /** For the program that owns the session, which may also change its restrictions. */
    public void replace(Settings all) {
        if (!Restrictions.NONE.and(all).equals(Restrictions.NONE.and(settings))) {
            restrictions = Restrictions.NONE;
        }
        adopt(all);
    }

    /** The mode stays as it was at the start. */
    private void adopt(Settings all) {
        String chosen = settings.text(Setting.MODE);
        settings = all.text(Setting.MODE).equals(chosen) ? all : all.with(Setting.MODE.key(), chosen);
        restrictions = restrictions.and(settings);
    }

    /** Does something, and then undoes its {@code set} and {@code cd}. */
    public <T> T aside(Supplier<T> work) {
        Settings oldSettings = settings;
        Restrictions oldRestrictions = restrictions;
        String oldFolder = folder;
        try {
            return work.get();
        } finally {
            settings = oldSettings;
            restrictions = oldRestrictions;
            folder = oldFolder;
        }
    }

    /** The folder that {@code cd} chose, as a path or URI. */
    public String folder() {
        return folder != null
                ? folder
                : Objects.requireNonNullElse(hadoop().home(), host.folder().toString());
    }

    /** Where the paths of scripts, jars and other local files start: the working folder, unless that is on a cluster. */
    public String localFolder() {
        return folder != null && folder.startsWith("/") ? folder : host.folder().toString();
    }

    /** Where {@code cd} alone leads. */
    public String home() {
        String onCluster = mode.usesCluster() ? hadoop().home() : null;
        return onCluster == null ? "file:" + host.home() : onCluster;
    }

    public void changeFolder(Place place) {
        folder = place.fullName();
    }

    /** The place that a path names, taken literally. */
    public Place place(String written) {
        return fileSystems.resolve(written, folder());
    }

    /** The same for a path that is on this machine unless it has a scheme. */
    public Place localPlace(String written) {
        return fileSystems.resolve(written, localFolder());
    }

    /**
     * Offline analysis cannot know where a script is started, so it also looks for scripts and jars in the script's own
     * folder.
     */
    public void alsoLookIn(@Nullable String folder) {
        otherFolder = folder;
    }

    /** The path of a script or jar as written or, if it is only in the other folder, its path there. */
    public String locate(String written) {
        return locate(written, place -> place.find() != null);
    }

    public String locate(String written, Predicate<Place> exists) {
        if (otherFolder == null || exists.test(localPlace(written))) {
            return written;
        }
        Place other = fileSystems.resolve(written, otherFolder);
        return exists.test(other) ? other.path() : written;
    }
}
