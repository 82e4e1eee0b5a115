package trotter.engine.io;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import trotter.engine.task.TaskContext;

/** The output of one STORE, somewhere that nobody sees until the caller commits it. Tasks in other JVMs get a copy. */
public interface Storer extends Serializable {
    /** Starts a part file, named like {@code part-r-00000} before any extension. */
    BatchWriter open(String part, TaskContext task);

    /** Whether nothing that an attempt writes counts until it is kept. */
    default boolean keepsAttemptsApart() {
        return false;
    }

    /** Where tasks may be tried again, makes what the named attempts wrote part of the output, and removes the rest. */
    default void keep(Set<String> attempts) {}

    /** Told, after the last task, of the {@link BatchWriter#files} of all parts. Its commit fails unless each is there, whole. */
    default void expect(Map<String, Long> files) {}

    /** Once every part is finished, makes them one file, in order, if the format lets them simply follow one another. */
    default void joinParts() {}
}
