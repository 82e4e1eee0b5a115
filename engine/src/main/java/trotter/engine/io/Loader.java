package trotter.engine.io;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.language.plan.Load;

/** Splits and reads the input of one LOAD. A connector makes it for each job, and tasks in other JVMs get a copy. */
public interface Loader extends Serializable {
    /** Pushdown: gives the loader to split and read, now that the LOAD's {@link Load#requiredColumns} and {@link Load#predicates} are final. A loader may ignore either, as the plan still applies both. */
    default Loader pushDown(Load load) {
        return this;
    }

    /** The input in order, in pieces of about this size where the format allows. None if it is empty. */
    List<Split> splits(long targetBytes);

    /** Gives rows that are padded, cut and cast to the LOAD's schema. Fields that it does not need may be null. */
    BatchReader open(Split split, Load load, TaskContext task);

    /** The rows that start in a range of a split's bytes, or null if reading cannot cheaply start at any byte of it. */
    default @Nullable Split part(Split split, long from, long to) {
        return null;
    }

    /**
     * Whether the planner may read any part of the input any number of times, each time with other columns and
     * predicates. Such a loader takes them from the LOAD that {@link #open} is given, and not in {@link #pushDown}.
     */
    default boolean isRepeatable() {
        return false;
    }

    /**
     * For a repeatable loader that stores each column apart: how many rows a scan gives, and a batch of them from at
     * most so many places. Null for any other loader.
     */
    default @Nullable Sample sampleColumns(Load load, int places, TaskContext task) {
        return null;
    }

    /** Whether it may skip rows that fail one of a LOAD's predicates, so that it gives fewer than the input has. */
    default boolean usesPredicates() {
        return false;
    }
}
