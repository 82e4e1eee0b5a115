package trotter.formats.file;

import java.io.IOException;
import java.io.Serializable;
import java.util.Set;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Output on an object store, where a rename is a copy. Each file is uploaded under its final name, and the store hides
 * it until it is published. So no file can be read, moved or joined before that.
 */
public interface Uploads extends Staging {
    /** The file that a folder holds while its files appear one by one. */
    String INCOMPLETE = "_STORE_INCOMPLETE";

    /**
     * Where files are written. Each task attempt has a folder that stands for the target.
     *
     * @param partSuffix follows the number in a part's name, so that no new part replaces an old one
     */
    record Layout(String before, String after, String partSuffix) implements Serializable {
        public String folder(String attempt) {
            return before + "/" + attempt + "/" + after;
        }
    }

    Layout layout();

    /** Adds what these attempts wrote to what is in {@link #folder}. */
    void keep(Set<String> attempts);

    /** The paths, within the output, of the files that would be published. That of a single file is empty. */
    Set<String> names() throws IOException;

    /** The error for reading a folder that holds {@link #INCOMPLETE}. */
    static ScriptException incomplete(Place folder) {
        return Diagnostic.error("'" + folder + "' is incomplete: a STORE is finishing it, or died while it did", null)
                .withLabel("wait for that STORE, or run it again with '-overwrite true'")
                .withNote("it holds the file " + INCOMPLETE)
                .exception();
    }
}
