package trotter.engine.io;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;

/** The command of one STREAM, with its formats and files. Tasks in other JVMs get a copy. */
public interface StreamCommand extends Serializable {
    /**
     * Starts one task's copy, which ends with the task's resources at the latest.
     *
     * @param results takes the command's rows, and answers whether it wants more
     */
    Run start(TaskContext task, Predicate<Batch> results);

    /** The client's files that a task on another machine needs a copy of. */
    default List<Path> localFiles() {
        return List.of();
    }

    /** A running command. It gives its results only during these calls, on the caller's thread. */
    interface Run {
        /** Returns false if it is over, because the command or the reader of its results wants no more rows. */
        boolean write(Batch rows);

        /** Ends the input and waits for the remaining results. It does nothing if the run is over. */
        void finish();
    }
}
