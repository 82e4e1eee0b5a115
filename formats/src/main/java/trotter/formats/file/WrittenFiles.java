package trotter.formats.file;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import trotter.language.source.Diagnostic;

/** What a session has written. Syncing is slow, so it waits until something is about to be removed. */
public final class WrittenFiles {
    private final Map<FileSystem, Set<String>> unsynced = new HashMap<>();

    /** The stored files, by version and not by path, so that each is recognised through links and after a move. */
    private final Set<String> stored = new HashSet<>();

    /** Notes the output of a STORE. */
    public synchronized void addStored(Place output) {
        add(output);
        try {
            FileSystem.Entry entry = output.fileSystem().find(output.path());
            if (entry != null) {
                remember(output.fileSystem(), entry);
            }
        } catch (IOException reportedWhenRead) {
            // A user's storer may write where this session cannot look.
        }
    }

    private void remember(FileSystem files, FileSystem.Entry entry) throws IOException {
        if (entry.folder()) {
            for (FileSystem.Entry child : files.list(entry.path(), name -> true)) {
                remember(files, child);
            }
        } else {
            stored.add(entry.version());
        }
    }

    synchronized boolean isStored(FileSystem.Entry file) {
        return !stored.isEmpty() && stored.contains(file.version());
    }

    /** Notes a file or folder that {@link #sync} must cover. */
    public synchronized void add(Place place) {
        unsynced.computeIfAbsent(place.fileSystem(), absent -> new HashSet<>())
                .add(place.real().path());
    }

    /** Puts all that was written on disk, so that a power cut cannot take both it and what it was made from. */
    public synchronized void sync() {
        try {
            for (Map.Entry<FileSystem, Set<String>> paths : unsynced.entrySet()) {
                paths.getKey().sync(paths.getValue());
            }
            unsynced.clear();
        } catch (IOException failure) {
            throw Diagnostic.error("cannot force earlier output onto the disk: " + failure.getMessage(), null)
                    .withNote("this statement could remove its source, so it was not carried out")
                    .exception(failure);
        }
    }
}
