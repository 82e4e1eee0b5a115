package trotter.engine.io;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import trotter.engine.task.TaskContext;
import trotter.language.setting.Settings;

/**
 * Opens the writers of one STORE. What they write stays hidden until the output is committed. Tasks in other JVMs get a
 * copy.
 */
public interface Storer extends Serializable {
    /** Starts a part file, named like {@code part-r-00000} before any extension. */
    BatchWriter open(String part, TaskContext task);

    /**
     * Whether each task attempt writes apart from the others until {@link #keep}, so that two attempts may run at once.
     */
    default boolean keepsAttemptsApart() {
        return false;
    }

    /** Where tasks may be tried again, makes what the named attempts wrote part of the output, and removes the rest. */
    default void keep(Set<String> attempts) {}

    /**
     * Receives the {@link BatchWriter#files} of all parts after the last task, so that the commit can check that each
     * is there and whole.
     */
    default void expect(Map<String, Long> files) {}

    /** Once every part is finished, makes them one file, in order, if the format lets them simply follow one another. */
    default void joinParts() {}

    /** Whether the output must end as one file. Unless its parts {@link #joinsExactly}, one task then writes it. */
    default boolean isOneFile() {
        return false;
    }

    /** Whether {@link #joinParts} gives the very bytes that one part of all the rows would have. One file may also differ in how it is compressed. */
    default boolean joinsExactly(Settings settings) {
        return false;
    }
}
