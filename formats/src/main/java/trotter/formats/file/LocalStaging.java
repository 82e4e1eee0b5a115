package trotter.formats.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Output on its way to a local folder. Its home is a hidden folder in the target's nearest existing ancestor:
 *
 * <pre>
 * lock       locked by the run for as long as it lives
 * new/       the output, until one rename makes it the target
 * old/NAME   what the target was, between that rename and the one before it
 * </pre>
 *
 * Wherever a run is killed, the target is whole or absent. If both {@code new} and {@code old/NAME} remain, it died
 * between the two renames, and the next run puts the old output back.
 */
final class LocalStaging implements Staging {
    /**
     * Marks this JVM's folders, whose locks it must not test: closing any channel on a file drops all of a process's
     * locks on it.
     */
    private static final String OURS =
            PREFIX + Long.toHexString(System.nanoTime() ^ System.currentTimeMillis() << 20) + "-";

    private static final int MOST_ATTEMPTS = 5;

    private final Path home;
    private final Path target;
    private final StagingLock lock;

    private LocalStaging(Path home, Path target, StagingLock lock) {
        this.home = home;
        this.target = target;
        this.lock = lock;
    }

    /** @param earlier one whose lock this may share */
    static LocalStaging create(Path target, @Nullable LocalStaging earlier) throws IOException {
        Path parent = existingAncestor(target);
        if (!Files.isDirectory(parent)) {
            throw new FileSystemException(parent.toString(), null, "it is a file, not a folder");
        }
        for (int attempt = 1; ; attempt++) {
            try {
                return create(parent, target, earlier);
            } catch (NoSuchFileException swept) {
                // Another run took the folder for a leftover in the moment before it was locked.
                if (attempt == MOST_ATTEMPTS) {
                    throw swept;
                }
            }
        }
    }

    private static LocalStaging create(Path parent, Path target, @Nullable LocalStaging earlier) throws IOException {
        Path home = parent.resolve(OURS + Long.toHexString(new Random().nextLong()));
        try {
            Files.createDirectory(home);
        } catch (AccessDeniedException denied) {
            throw new FileSystemException(parent.toString(), null, "permission to write in this folder is denied");
        }
        StagingLock lock = null;
        try {
            lock = earlier != null && earlier.lock.share(home) ? earlier.lock : StagingLock.create(home);
            Files.createDirectory(home.resolve("new"));
            return new LocalStaging(home, target, lock);
        } catch (IOException failure) {
            if (lock != null) {
                lock.release(home);
            }
            LocalFolders.deleteAll(home);
            throw failure;
        }
    }

    @Override
    public String folder() {
        return LocalNames.text(home.resolve("new"));
    }

    @Override
    public void publish(boolean replace) throws IOException {
        publish(home.resolve("new"), replace);
    }

    @Override
    public void publishFile(String name, boolean replace) throws IOException {
        publish(home.resolve("new").resolve(name), replace);
    }

    private void publish(Path output, boolean replace) throws IOException {
        Path parent = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        boolean replacing = replace && exists(target);
        boolean isFolder = Files.isDirectory(output);
        if (replacing) {
            keepPermissions(output);
            LocalFolders.syncAll(output);
            // One file takes the place of another in a single rename.
            if (isFolder || Files.isDirectory(target)) {
                rename(target, Files.createDirectory(home.resolve("old")).resolve(target.getFileName()));
            }
        }
        try {
            if (isFolder || replace) {
                // A folder takes the place of an empty one at most, so it cannot replace another run's result.
                rename(output, target);
            } else {
                link(output, target);
            }
        } catch (IOException failure) {
            throw exists(target) ? new FileAlreadyExistsException(target.toString()) : failure;
        }
        if (replacing) {
            LocalFolders.syncFolder(parent);
        }
    }

    /** A private file or folder stays private when another takes its place. */
    private void keepPermissions(Path output) throws IOException {
        Set<PosixFilePermission> old = Files.getPosixFilePermissions(target);
        if (Files.isDirectory(output) == Files.isDirectory(target)
                && !old.equals(Files.getPosixFilePermissions(output))) {
            Files.setPosixFilePermissions(output, old);
        }
    }

    @Override
    public void discard() {
        try {
            clear(home);
        } catch (IOException ignored) {
            // With the lock gone, the next run finishes the job.
        } finally {
            lock.release(home);
        }
    }

    static void recoverNear(Path path) throws IOException {
        for (Path home : LocalFolders.children(existingAncestor(path))) {
            String name = home.getFileName().toString();
            if (name.startsWith(PREFIX) && !name.startsWith(OURS) && !Files.isSymbolicLink(home)) {
                try {
                    sweep(home);
                } catch (IOException | OverlappingFileLockException ignored) {
                    // Leave the folder: its run is just starting, it belongs to another user, or another run is
                    // removing it.
                }
            }
        }
    }

    /** A run that was killed as it made or removed its folder left it empty, or with only the file that it was about to lock. */
    private static void sweep(Path home) throws IOException {
        boolean started = exists(home.resolve(StagingLock.NAME));
        Path file = home.resolve(started ? StagingLock.NAME : StagingLock.STARTING);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (channel.tryLock() == null) {
                return;
            }
            if (started) {
                clear(home);
            } else {
                Files.delete(file);
                Files.delete(home);
            }
        } catch (NoSuchFileException none) {
            Files.delete(home);
        }
    }

    private static void clear(Path home) throws IOException {
        Path output = home.resolve("new");
        Path old = home.resolve("old");
        if (exists(output)) {
            for (Path moved : exists(old) ? LocalFolders.children(old) : List.<Path>of()) {
                Path place = home.resolveSibling(moved.getFileName());
                if (!exists(place)) {
                    rename(moved, place);
                }
            }
            // From here on nothing is put back or published, so nobody sees a half-deleted folder.
            rename(output, home.resolve("discarded"));
        }
        LocalFolders.deleteAll(old);
        LocalFolders.deleteAll(home.resolve("discarded"));
        LocalFolders.deleteAll(home);
    }

    private static Path existingAncestor(Path path) {
        Path ancestor = path;
        do {
            ancestor = Objects.requireNonNullElse(ancestor.getParent(), ancestor);
        } while (ancestor.getParent() != null && !Files.exists(ancestor));
        return ancestor;
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Gives a file a name that must be free, which a rename would not check. */
    private static void link(Path file, Path name) throws IOException {
        try {
            Files.createLink(name, file);
        } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
            Files.move(file, name);
        }
    }

    private static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
