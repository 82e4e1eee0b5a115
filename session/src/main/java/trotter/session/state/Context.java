package trotter.session.state;

import java.util.List;
import java.util.function.Supplier;
import trotter.formats.file.FileSystems;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.Place;
import trotter.language.setting.Settings;
import trotter.session.report.Observer;

/** What all the scripts of a session share, including those that {@code exec} runs. */
public final class Context {
    private final Host host;
    private final Observer observer;
    private final Results results;
    private final FileSystems fileSystems = new FileSystems(List.of());
    private final Cancellation cancellation = new Cancellation();
    private Settings settings;
    private String folder;

    public Context(Host host, Settings settings, Observer observer) {
        this.host = host;
        this.observer = observer;
        this.settings = settings;
        results = new Results(host.out());
        folder = host.folder().toString();
    }

    public Host host() {
        return host;
    }

    public Observer observer() {
        return observer;
    }

    public Results results() {
        return results;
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

    public void set(String key, String value) {
        settings = settings.with(key, value);
    }

    public void replace(Settings all) {
        settings = all;
    }

    /** Does something, and then undoes its {@code set} and {@code cd}. */
    public <T> T aside(Supplier<T> work) {
        Settings oldSettings = settings;
        String oldFolder = folder;
        try {
            return work.get();
        } finally {
            settings = oldSettings;
            folder = oldFolder;
        }
    }

    /** The folder that {@code cd} chose, as a path or URI. */
    public String folder() {
        return folder;
    }

    public void changeFolder(Place place) {
        folder = place.fileSystem() instanceof LocalFileSystem ? place.path() : place.uri();
    }

    /** The place that a path names, taken literally. */
    public Place place(String written) {
        return fileSystems.resolve(written, folder);
    }
}
