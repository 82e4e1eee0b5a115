package trotter.formats.file;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Somewhere that files are kept. Paths are absolute, separated by {@code /}, and have no scheme or host. */
public interface FileSystem extends Serializable {
    /**
     * A file or folder. Links are followed.
     *
     * @param id stays with the file when it is changed or renamed, as an inode does; empty if there is no such thing
     * @param modified in the finest unit that the file system has
     */
    record Entry(String path, boolean folder, long bytes, String id, long modified) {
        /** Differs once the file is changed or replaced, but not once it is moved. */
        String version() {
            return id + " " + modified + " " + bytes;
        }
    }

    /**
     * What the file commands need to know. A link has the details of what it points at, if that exists.
     *
     * @param device also true of a pipe or socket
     * @param permissions the nine bits of a Unix mode
     */
    record Details(boolean folder, boolean link, boolean device, long bytes, int copies, int permissions) {}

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

    /** Adds the bytes of the other files to the end of the first, and removes them. */
    void join(List<String> paths) throws IOException;

    /** The machines that hold most of a range of a file's bytes, if that is known. */
    default List<String> hosts(String path, long start, long end) throws IOException {
        return List.of();
    }

    /** Null if nothing is there, not even a broken link. */
    @Nullable
    Details details(String path) throws IOException;

    /** Each link that is followed on the way to a path, and last the path without links. None of it need exist. */
    default List<String> route(String path) throws IOException {
        return List.of(path);
    }

    /** Waits until what is at these paths would survive a power cut, where closing a file does not promise that. */
    default void sync(Collection<String> paths) throws IOException {}

    /** Makes a folder and its parents, where they are missing. */
    void makeFolders(String path) throws IOException;

    /** Removes a file, a link or an empty folder. */
    void delete(String path) throws IOException;

    /** Removes a folder and all that it holds in one call. It gives false and does nothing if there is no such call. */
    default boolean deleteTree(String path) throws IOException {
        return false;
    }

    /** Removes whatever is at a path, with all that it holds. Links are removed and not followed. */
    default void deleteAll(String path) throws IOException {
        Details details = details(path);
        if (details == null || deleteTree(path)) {
            return;
        }
        if (details.folder() && !details.link()) {
            for (String name : names(path)) {
                deleteAll(path + "/" + name);
            }
        }
        delete(path);
    }

    /** Moves in one step, replacing a file. It gives false and does nothing if the two paths are on different disks. */
    boolean rename(String from, String to) throws IOException;

    void setPermissions(String path, int permissions) throws IOException;

    /** Prepares a hidden folder that can later become {@code target} in one step. */
    Staging stage(String target) throws IOException;

    /** The same for the output of a STORE, which is one file or a folder. It may give {@link Uploads}. */
    default Staging stageOutput(String target, boolean oneFile) throws IOException {
        return stage(target);
    }

    /** Clears up after runs that died while they wrote near this path, putting back any output that they had moved. */
    void recover(String path);

    /** The path with this file system's scheme and host. */
    String uri(String path);
}
