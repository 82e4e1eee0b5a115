package trotter.formats.file;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists and removes this machine's folders, without the streams of {@link Files}, which would slow start-up. */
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
