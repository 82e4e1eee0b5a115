package trotter.formats.file;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Somewhere that files are kept. Paths are absolute, separated by {@code /}, and have no scheme or host. */
public interface FileSystem extends Serializable {
    /** A file or folder. Links are followed. */
    record Entry(String path, boolean folder, long bytes) {}

    /** What is at a path, or null if nothing is. */
    @Nullable
    Entry find(String path) throws IOException;

    /** The names in a folder, in any order. */
    List<String> names(String folder) throws IOException;

    /** The entries of a folder whose names are wanted, in any order. */
    List<Entry> list(String folder, Predicate<String> wanted) throws IOException;

    SeekableByteChannel open(String path) throws IOException;

    /** Starts a new file in a folder that exists. The stream has no buffer. */
    OutputStream create(String path) throws IOException;

    /** Prepares a hidden folder that can later become {@code target} in one step. */
    Staging stage(String target) throws IOException;

    /** Clears up after runs that died while they wrote near this path, putting back any output that they had moved. */
    void recover(String path);

    /** The path with this file system's scheme and host. */
    String uri(String path);
}
