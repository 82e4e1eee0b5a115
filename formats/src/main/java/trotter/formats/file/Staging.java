package trotter.formats.file;

import java.io.IOException;

/** A folder that no LOAD sees until it is published. */
public interface Staging {
    /** How the names of such folders, or of their hidden parents, begin. No wildcard matches them. */
    String PREFIX = ".trotter-";

    String folder();

    /**
     * Moves the folder to its target.
     *
     * @param replace whether to remove what is there, once the folder is safely on disk
     * @throws java.nio.file.FileAlreadyExistsException if the target is taken and may not be replaced
     */
    void publish(boolean replace) throws IOException;

    /** Like {@link #publish}, but the target becomes one file of the folder. */
    void publishFile(String name, boolean replace) throws IOException;

    /** Removes whatever was not published. It never fails: a later run clears up what remains. */
    void discard();
}
