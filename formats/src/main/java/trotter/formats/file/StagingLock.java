package trotter.formats.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The locked file that shows a run to be alive. Its staging folders share it through hard links, so that many STOREs
 * need only one open file.
 */
final class StagingLock {
    static final String NAME = "lock";

    /** The file gets its real name only once it is locked, so that a live run never looks dead. */
    static final String STARTING = "starting";

    private final FileChannel channel;
    private final Set<Path> homes = new LinkedHashSet<>();

    private StagingLock(FileChannel channel, Path home) {
        this.channel = channel;
        homes.add(home);
    }

    static StagingLock create(Path home) throws IOException {
        Path starting = home.resolve(STARTING);
        FileChannel channel = FileChannel.open(starting, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            channel.lock();
            Files.move(starting, home.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        } catch (NoSuchFileException swept) {
            channel.close();
            throw swept;
        } catch (IOException ignored) {
            // This file system has no locks. Without the file, no other run will take the folder for a leftover.
        }
        return new StagingLock(channel, home);
    }

    /** False if the lock is released, or if a link cannot be made, as on another disk. */
    synchronized boolean share(Path home) {
        if (homes.isEmpty()) {
            return false;
        }
        try {
            Files.createLink(home.resolve(NAME), homes.iterator().next().resolve(NAME));
        } catch (IOException | UnsupportedOperationException noLink) {
            return false;
        }
        homes.add(home);
        return true;
    }

    synchronized void release(Path home) {
        homes.remove(home);
        try {
            if (homes.isEmpty()) {
                channel.close();
            }
        } catch (IOException ignored) {
            // Nothing was written to it.
        }
    }
}
