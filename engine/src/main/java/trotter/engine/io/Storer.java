package trotter.engine.io;

import java.io.Serializable;
import trotter.engine.task.TaskContext;

/** The output of one STORE, somewhere that nobody sees until the caller commits it. Tasks in other JVMs get a copy. */
public interface Storer extends Serializable {
    /** Starts a part file, named like {@code part-r-00000} before any extension. */
    BatchWriter open(String part, TaskContext task);

    /** Once every part is finished, makes them one file, in order, if the format lets them simply follow one another. */
    default void joinParts() {}
}
