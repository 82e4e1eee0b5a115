package trotter.compat.code;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/** The symbolic links that a session has put in the process's working folder. It removes those, and nothing else. */
public final class WorkingFolderLinks {
    private final Set<Path> made = new HashSet<>();
    private final Map<String, Path> noted = new HashMap<>();
    private Path root = Path.of("/");

    /** Local copies of a cluster's files and folders, by path and modification time.  */
    private final Map<String, Path> downloads = new HashMap<>();

    private final List<Path> temporaryFolders = new ArrayList<>();

    /** Links to a local copy of a cluster's file or folder, which is copied again only if it has changed. */
    public synchronized void addCopy(String name, org.apache.hadoop.fs.Path remote, Configuration conf)
            throws IOException {
        FileSystem files = remote.getFileSystem(conf);
        String version = remote + " " + files.getFileStatus(remote).getModificationTime();
        Path copy = downloads.get(version);
        if (copy == null) {
            Path folder = Files.createTempDirectory("pig-cache-");
            temporaryFolders.add(folder);
            copy = folder.resolve(remote.getName());
            FileUtil.copy(files, remote, copy.toFile(), false, conf);
            downloads.put(version, copy);
        }
        link(name, copy);
    }

    /** Records a link that tasks will need, for {@link #addNoted} to make. */
    public synchronized void note(String name, Path file) {
        noted.put(name, file);
    }

    public synchronized List<Path> noted() {
        return List.copyOf(noted.values());
    }

    /** Makes the recorded links now. Otherwise tasks that share this process would remove one another's links. */
    public synchronized void addNoted() {
        noted.forEach((name, file) -> {
            try {
                add(name, file);
            } catch (IOException reportedByTasks) {
                // Each task tries again, and warns.
            }
        });
    }

    /** Sets the folder that holds the copies of the client's files, for a task on another machine. */
    public synchronized void findUnder(Path folder) {
        root = folder;
    }

    /** Links to one of the client's files. */
    public synchronized void add(String name, Path clientFile) throws IOException {
        link(name, root.resolve(clientFile.getRoot().relativize(clientFile)));
    }

    /** Does nothing if the file is missing, or already has that name. */
    private void link(String name, Path file) throws IOException {
        Path link = Path.of(name).toAbsolutePath();
        if (!Files.exists(file) || (Files.exists(link) && Files.isSameFile(link, file))) {
            return;
        }
        if (made.contains(link) && Files.isSymbolicLink(link)) {
            Files.delete(link);
        }
        made.add(Files.createSymbolicLink(link, file));
    }

    synchronized void close() {
        for (Path folder : temporaryFolders) {
            FileUtil.fullyDelete(folder.toFile());
        }
        for (Path link : made) {
            try {
                if (Files.isSymbolicLink(link)) {
                    Files.delete(link);
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
