package trotter.hadoop.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.Staging;
import trotter.formats.file.Uploads;

/**
 * The hidden folder, in the target's nearest existing ancestor, that holds output until it is published:
 *
 * <pre>
 * owner          written once; a run that finds it gone has been taken for dead, and publishes nothing
 * beat           written anew while the run lives, so that its time is the server's
 * .trotter-new/  the output, until one rename makes it the target
 * old/NAME       what the target was, between that rename and the one before it
 * </pre>
 */
record StagingFolder(FileSystem files, Path folder) {
    static final Duration RENEWAL_INTERVAL = Duration.ofSeconds(10);

    /**
     * How long after its last renewal a run is taken to be dead. It is longer than a name node's fail-over, or any
     * pause of a live JVM.
     */
    private static final Duration LEASE = Duration.ofMinutes(10);

    /**
     * How long before old output is restored. That loses nothing even if its run is alive, so it need not wait for the
     * lease.
     */
    private static final Duration RESTORE_AFTER = RENEWAL_INTERVAL.multipliedBy(3);

    /** The schemes that rename a folder atomically. Object stores copy it file by file. */
    private static final Set<String> ATOMIC = Set.of("hdfs", "viewfs", "webhdfs", "swebhdfs");

    static final String SUCCESS = "_SUCCESS";

    static StagingFolder create(FileSystem files, Path target) throws IOException {
        FileStatus parent = existingAncestor(files, target);
        if (!parent.isDirectory()) {
            throw new FileSystemException(parent.getPath().toUri().getPath(), null, "it is a file, not a folder");
        }
        StagingFolder staged = new StagingFolder(files, newName(parent.getPath()));
        files.create(staged.child("owner"), false).close();
        files.mkdirs(staged.output());
        return staged;
    }

    Path output() {
        return child(Staging.PREFIX + "new");
    }

    void renew() throws IOException {
        if (files.exists(child("owner"))) {
            files.create(child("beat"), true).close();
        }
    }

    void publish(Path target, boolean replace) throws IOException {
        if (isAtomic()) {
            publish(output(), target, replace);
            return;
        }
        // The files arrive one by one, by name. One that makes LOAD refuse the folder precedes the parts.
        boolean hasSuccess = files.exists(new Path(output(), SUCCESS));
        if (hasSuccess) {
            move(new Path(output(), SUCCESS), child(SUCCESS));
        }
        files.create(new Path(output(), Uploads.INCOMPLETE), true).close();
        publish(output(), target, replace);
        files.delete(new Path(target, Uploads.INCOMPLETE), false);
        if (hasSuccess) {
            move(child(SUCCESS), new Path(target, SUCCESS));
        }
    }

    void publishFile(String name, Path target, boolean replace) throws IOException {
        publish(new Path(output(), name), target, replace);
        // While this folder is there, the old output counts as not replaced.
        files.delete(output(), true);
    }

    private void publish(Path result, Path target, boolean replace) throws IOException {
        // Check the owner file and not the folders, since writing a part file creates those again.
        if (!files.exists(child("owner"))) {
            throw new IOException("its unfinished files were removed while it ran; run the script again");
        }
        files.mkdirs(target.getParent());
        if (files.exists(target)) {
            if (!replace) {
                throw new FileAlreadyExistsException(target.toUri().getPath());
            }
            files.mkdirs(child("old"));
            move(target, new Path(child("old"), target.getName()));
        }
        move(result, target);
    }

    /** Removes the folder, after putting back old output that nothing has replaced. */
    void clear() throws IOException {
        // If renames are not atomic, the target may be incomplete, so keep old output that could not be restored.
        if (restoreOld() || isAtomic()) {
            files.delete(child("owner"), false);
            files.delete(folder, true);
        }
    }

    /**
     * Restores the old output if the new one was never published. Returns false if something else has taken its place.
     */
    private boolean restoreOld() throws IOException {
        if (!files.exists(child("old")) || !files.exists(output())) {
            return true;
        }
        try {
            for (FileStatus moved : files.listStatus(child("old"))) {
                move(
                        moved.getPath(),
                        new Path(folder.getParent(), moved.getPath().getName()));
            }
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    /** Cleans up the staging folders that dead runs have left near a path. */
    static void sweepNear(FileSystem files, Path path) throws IOException {
        for (FileStatus staged : files.listStatus(
                existingAncestor(files, path).getPath(),
                child -> child.getName().startsWith(Staging.PREFIX))) {
            try {
                new StagingFolder(files, staged.getPath()).sweep(staged.getModificationTime());
            } catch (IOException ignored) {
                // It is another user's, or is being cleared by someone else.
            }
        }
    }

    private void sweep(long made) throws IOException {
        // An object store gives a folder no time of its own.
        long lastRenewal = Arrays.stream(files.listStatus(folder))
                .filter(FileStatus::isFile)
                .mapToLong(FileStatus::getModificationTime)
                .max()
                .orElse(made);
        if (hasPassed(LEASE, lastRenewal)) {
            StagingFolder taken = isAtomic() ? new StagingFolder(files, newName(folder.getParent())) : this;
            if (isAtomic()) {
                // After this rename its run cannot touch the folder, even if it is alive after all.
                move(folder, taken.folder);
            }
            taken.clear();
        } else if (files.exists(child("old")) && hasPassed(RESTORE_AFTER, lastRenewal)) {
            restoreOld();
        }
    }

    /** Whether the time has passed by both this machine's clock and the server's, since either may be wrong. */
    private boolean hasPassed(Duration time, long since) throws IOException {
        if (System.currentTimeMillis() - since < time.toMillis()) {
            return false;
        }
        Path clock = newName(folder.getParent());
        files.create(clock, false).close();
        try {
            return files.getFileStatus(clock).getModificationTime() - since >= time.toMillis();
        } finally {
            files.delete(clock, false);
        }
    }

    /** A rename that neither replaces what is in the way nor moves into it. */
    private void move(Path from, Path to) throws IOException {
        try {
            Renames.rename(files, from, to, Options.Rename.NONE);
        } catch (org.apache.hadoop.fs.FileAlreadyExistsException taken) {
            throw (IOException) new FileAlreadyExistsException(to.toUri().getPath()).initCause(taken);
        }
        // Only HDFS checks and renames atomically. Elsewhere, output that loses a race ends up inside the winner's
        // folder, so move it back.
        Path inside = new Path(to, from.getName());
        if (from.equals(output()) && files.exists(inside)) {
            Renames.rename(files, inside, from, Options.Rename.NONE);
            throw new FileAlreadyExistsException(to.toUri().getPath());
        }
    }

    /** Null if nothing is there. */
    static @Nullable FileStatus status(FileSystem files, Path path) throws IOException {
        try {
            return files.getFileStatus(path);
        } catch (FileNotFoundException absent) {
            return null;
        } catch (AccessControlException denied) {
            // HDFS also denies access to a path below a file.
            if (isBelowFile(files, path)) {
                return null;
            }
            throw denied;
        }
    }

    /** Whether the nearest ancestor that may be looked at is a file. */
    private static boolean isBelowFile(FileSystem files, Path path) {
        try {
            return !path.isRoot() && files.getFileStatus(path.getParent()).isFile();
        } catch (IOException denied) {
            return isBelowFile(files, path.getParent());
        }
    }

    static FileStatus existingAncestor(FileSystem files, Path path) throws IOException {
        Path parent = Objects.requireNonNullElse(path.getParent(), path);
        FileStatus found = parent.isRoot() ? files.getFileStatus(parent) : status(files, parent);
        return found == null ? existingAncestor(files, parent) : found;
    }

    private static Path newName(Path parent) {
        return new Path(parent, Staging.PREFIX + UUID.randomUUID());
    }

    private Path child(String name) {
        return new Path(folder, name);
    }

    private boolean isAtomic() {
        return ATOMIC.contains(files.getUri().getScheme());
    }
}
