package trotter.formats.format;

import java.io.IOException;
import java.util.Set;
import trotter.engine.task.TaskContext;
import trotter.formats.file.FileSystem;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Where a cluster may try a task again, each attempt writes into a folder of its own inside the output. The files of the
 * one that counts are then moved up, so a killed attempt leaves nothing in the result.
 */
public final class AttemptFolders {
    private static final String FOLDER = "/_attempts";

    private AttemptFolders() {}

    /** Where a task writes its files of an output. */
    public static Destination of(Destination output, TaskContext task) {
        if (task.attempt() == 0) {
            return output;
        }
        String attempt = TaskContext.attemptName(task.number(), task.attempt());
        if (output.uploads() != null) {
            return output.in(output.uploads().folder(attempt));
        }
        String folder = output.folder() + FOLDER + "/" + attempt;
        try {
            if (output.target().fileSystem().find(output.folder()) == null) {
                throw outOfReach(output.target().toString()).orAt(output.span());
            }
            output.target().fileSystem().makeFolders(folder);
        } catch (IOException failure) {
            throw output.cannotWrite(failure);
        }
        return output.in(folder);
    }

    /** The failure of a task that cannot see the folder that its client made, and so would write where nobody looks. */
    public static ScriptException outOfReach(String output) {
        return Diagnostic.error("a task cannot reach the folder for '" + output + "' from its machine", null)
                .withLabel("STORE into HDFS, or into a folder that every node has at the same path")
                .exception();
    }

    /** Implements {@link Storer#keep} for a staged folder. */
    public static void keep(Destination output, Set<String> attempts) {
        FileSystem files = output.target().fileSystem();
        String all = output.folder() + FOLDER;
        try {
            if (files.find(all) != null) {
                for (FileSystem.Entry attempt : files.list(all, attempts::contains)) {
                    moveInto(files, attempt.path(), output.folder());
                }
                files.deleteAll(all);
            }
        } catch (IOException failure) {
            throw output.cannotWrite(failure);
        }
    }

    private static void moveInto(FileSystem files, String from, String to) throws IOException {
        for (FileSystem.Entry entry : files.list(from, name -> true)) {
            String target = to + entry.path().substring(from.length());
            if (entry.folder()) {
                files.makeFolders(target);
                moveInto(files, entry.path(), target);
            } else if (!files.rename(entry.path(), target)) {
                throw new IOException("a part cannot be moved within its own folder");
            }
        }
    }
}
