package trotter.compat.code;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The symbolic links that a session has put in the process's working folder. It removes those, and nothing else. */
public final class Links {
    private final Set<Path> made = new HashSet<>();

    /** Does nothing if the file is missing, or already has that name. */
    public synchronized void add(String name, Path file) throws IOException {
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
