package trotter.formats.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists, syncs and removes this machine's folders, without the streams of {@link Files}, which would slow start-up. */
public final class LocalFolders {
    private LocalFolders() {}

    /** In any order. */
    public static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path child : listing) {
                children.add(child);
            }
        } catch (DirectoryIteratorException failure) {
            throw failure.getCause();
        }
        return children;
    }

    /** Forces a file, or a folder with all that it holds, onto the disk. Links are not followed. */
    static void syncAll(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                // Closing the lock file of unfinished output would release the lock.
                if (!LocalNames.name(child).startsWith(Staging.PREFIX)) {
                    syncAll(child);
                }
            }
            syncFolder(path);
        } else if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            try {
                sync(path);
            } catch (AccessDeniedException | NoSuchFileException ignored) {
                // The file is write-only, or has just been removed.
            }
        }
    }

    /** Forces the names in a folder onto the disk. */
    static void syncFolder(Path folder) {
        try {
            sync(folder);
        } catch (IOException ignored) {
            // Some file systems cannot sync a folder, and one that may not be read cannot be opened.
        }
    }

    private static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    /** Removes whatever is at a path, with all that it holds. Links are removed and not followed. */
    public static void deleteAll(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                deleteAll(child);
            }
        }
        Files.deleteIfExists(path);
    }
}
