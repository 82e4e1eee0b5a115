package trotter.hadoop.file;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** Hadoop's strict rename, which says why it fails and never moves a path into an existing folder. */
final class Renames {
    private Renames() {}

    /** The method is protected, and Hadoop 3.3.1 and older have no public way to call it. */
    static void rename(FileSystem files, Path from, Path to, Options.Rename option) throws IOException {
        try {
            Method rename =
                    FileSystem.class.getDeclaredMethod("rename", Path.class, Path.class, Options.Rename[].class);
            rename.setAccessible(true);
            rename.invoke(files, from, to, new Options.Rename[] {option});
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof IOException failure ? failure : new IOException(thrown.getCause());
        } catch (ReflectiveOperationException absent) {
            throw new LinkageError("this Hadoop has no strict rename", absent);
        }
    }
}
