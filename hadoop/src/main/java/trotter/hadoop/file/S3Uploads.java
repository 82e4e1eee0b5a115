package trotter.hadoop.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIOException;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.Staging;
import trotter.formats.file.Uploads;

/**
 * Output on S3, whose bytes are uploaded once and never copied. The records of the uploads are kept in the target's
 * nearest existing ancestor, so the target is not touched until it is published. Then its files appear one by one: the
 * folder holds {@link #INCOMPLETE} and no {@code _SUCCESS} meanwhile, and old files go only once all new parts are there.
 */
final class S3Uploads implements Uploads {
    /** The attempt of the client itself, and of the tasks that it runs. */
    private static final String CLIENT = "client";

    private final Connection connection;
    private final String target;
    private final Path ancestor;
    private final Layout layout;
    private final Set<String> attempts = new HashSet<>(Set.of(CLIENT));
    private final Set<Path> completed = new HashSet<>();

    /** Puts the target back as it was, while that is needed and possible. */
    private Connection.@Nullable FileAction rollBack;

    private S3Uploads(Connection connection, String target, Path ancestor, Layout layout) {
        this.connection = connection;
        this.target = target;
        this.ancestor = ancestor;
        this.layout = layout;
    }

    /** Empty where the output needs renames. */
    static Optional<Staging> start(Connection connection, Path target, boolean oneFile) throws IOException {
        FileSystem files = connection.client();
        // S3A takes a file with a record's extension for a record.
        if (!files.getUri().getScheme().equals("s3a") || target.getName().contains(MagicCommitter.RECORD)) {
            return Optional.empty();
        }
        FileStatus ancestor = StagingFolder.existingAncestor(files, target);
        FileStatus old = StagingFolder.status(files, target);
        if (!ancestor.isDirectory() || (old != null && old.isDirectory() == oneFile)) {
            return Optional.empty();
        }
        Path work;
        try {
            work = MagicCommitter.of(files, ancestor.getPath()).committer().getWorkPath();
        } catch (PathIOException turnedOff) {
            return Optional.empty();
        }
        // Only what follows the work path's last name decides where an upload goes.
        String inside =
                text(target).substring(text(ancestor.getPath()).length()).replaceFirst("^/", "");
        String suffix =
                old == null || oneFile ? "" : "-" + UUID.randomUUID().toString().substring(0, 8);
        Layout layout = new Layout(text(work.getParent()), work.getName() + "/" + inside, suffix);
        return Optional.of(new S3Uploads(connection, text(target), ancestor.getPath(), layout));
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String folder() {
        return layout.folder(CLIENT);
    }

    @Override
    public void keep(Set<String> kept) {
        attempts.addAll(kept);
    }

    @Override
    public Set<String> names() throws IOException {
        return connection.call(target, (files, at) -> keptRecords(files).keySet());
    }

    /** S3 replaces one file atomically. */
    @Override
    public void publishFile(String name, boolean replace) throws IOException {
        connection.change(target, (files, at) -> {
            requireFree(files, at, replace);
            complete(files, List.copyOf(keptRecords(files).values()));
        });
    }

    @Override
    public void publish(boolean replace) throws IOException {
        connection.change(target, (files, at) -> {
            NavigableMap<String, Path> records = keptRecords(files);
            Path success = records.remove(StagingFolder.SUCCESS);
            requireFree(files, at, replace);
            Set<String> old = new HashSet<>();
            for (Path file : filesUnder(files, at)) {
                old.add(text(file).substring(target.length() + 1));
            }
            // Parts have new names. Files that describe them, such as the schema, replace the old ones afterwards.
            Map<String, Path> added = new TreeMap<>(records);
            added.keySet().removeAll(old);
            markIncomplete(files, at, added.keySet(), old, replace);
            complete(files, List.copyOf(added.values()));
            rollBack = null;
            complete(
                    files,
                    records.values().stream()
                            .filter(path -> !completed.contains(path))
                            .toList());
            if (!old.isEmpty()) {
                NavigableSet<String> wanted = new TreeSet<>(records.keySet());
                wanted.add(INCOMPLETE);
                deleteOthers(files, at, wanted);
            }
            files.delete(new Path(at, INCOMPLETE), false);
            complete(files, success == null ? List.of() : List.of(success));
        });
    }

    private void requireFree(FileSystem files, Path at, boolean replace) throws IOException {
        if (!replace && files.exists(at)) {
            throw new FileAlreadyExistsException(target);
        }
    }

    private void markIncomplete(FileSystem files, Path at, Set<String> added, Set<String> old, boolean replace)
            throws IOException {
        Path marker = new Path(at, INCOMPLETE);
        Path success = new Path(at, StagingFolder.SUCCESS);
        try (OutputStream out = files.create(marker, replace)) {
            out.write((String.join("\n", added) + "\n").getBytes(StandardCharsets.UTF_8));
        }
        rollBack = (client, folder) -> {
            for (String name : added) {
                client.delete(connection.path(target + "/" + name), false);
            }
            if (old.contains(StagingFolder.SUCCESS)) {
                client.create(success, true).close();
            }
            if (!old.contains(INCOMPLETE)) {
                client.delete(old.isEmpty() ? folder : marker, true);
            }
        };
        files.delete(success, false);
    }

    private void deleteOthers(FileSystem files, Path folder, NavigableSet<String> wanted) throws IOException {
        for (FileStatus child : files.listStatus(folder)) {
            String name = text(child.getPath()).substring(target.length() + 1);
            String next = wanted.ceiling(name + "/");
            if (child.isDirectory() && next != null && next.startsWith(name + "/")) {
                deleteOthers(files, child.getPath(), wanted);
            } else if (!wanted.contains(name)) {
                files.delete(child.getPath(), true);
            }
        }
    }

    private void complete(FileSystem files, List<Path> records) throws IOException {
        MagicCommitter.finish(files, ancestor, records, true);
        completed.addAll(records);
    }

    @Override
    public void discard() {
        // Clear the interrupt for now, since Hadoop makes no call from an interrupted thread.
        boolean interrupted = Thread.interrupted();
        if (rollBack != null) {
            quietly(rollBack);
        }
        quietly((files, at) -> {
            List<Path> unused = records(files);
            unused.removeAll(completed);
            MagicCommitter.finish(files, ancestor, unused, false);
        });
        quietly((files, at) -> {
            Path folder = connection.path(layout.before());
            files.delete(folder, true);
            // Before Hadoop 3.4, jobs share the folders above. One that is in use ends this loop with a failure.
            for (folder = folder.getParent(); folder.depth() > ancestor.depth(); folder = folder.getParent()) {
                files.delete(folder, false);
            }
        });
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void quietly(Connection.FileAction action) {
        try {
            connection.change(target, action);
        } catch (IOException ignored) {
            // What remains is hidden, or marked as incomplete.
        }
    }

    /** The records of the attempts that count, by the path of each file within the output. */
    private NavigableMap<String, Path> keptRecords(FileSystem files) throws IOException {
        NavigableMap<String, Path> kept = new TreeMap<>();
        for (Path record : records(files)) {
            String path = text(record);
            String attempt = path.substring(layout.before().length() + 1).split("/", 2)[0];
            if (attempts.contains(attempt)) {
                String name =
                        path.substring(layout.folder(attempt).length(), path.length() - MagicCommitter.RECORD.length());
                kept.put(name.replaceFirst("^/", ""), record);
            }
        }
        return kept;
    }

    private List<Path> records(FileSystem files) throws IOException {
        List<Path> all = filesUnder(files, connection.path(layout.before()));
        all.removeIf(path -> !path.getName().endsWith(MagicCommitter.RECORD));
        return all;
    }

    private static List<Path> filesUnder(FileSystem files, Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        try {
            for (RemoteIterator<LocatedFileStatus> all = files.listFiles(folder, true); all.hasNext(); ) {
                found.add(all.next().getPath());
            }
        } catch (FileNotFoundException absent) {
            // S3 has no folder until it holds a file.
        }
        return found;
    }

    private static String text(Path path) {
        return path.toUri().getPath();
    }
}
