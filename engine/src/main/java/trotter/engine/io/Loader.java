package trotter.engine.io;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.language.plan.Load;

/** The input of one LOAD, with its files already listed. Tasks in other JVMs get a copy. */
public interface Loader extends Serializable {
    /** The loader that is split and read, once the optimiser has settled the LOAD's needs and hints. */
    default Loader narrowed(Load load) {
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

    /** Whether it may skip rows that fail one of a LOAD's hints, so that it gives fewer than the input has. */
    default boolean followsHints() {
        return false;
    }
}
