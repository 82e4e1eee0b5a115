package trotter.engine.operator;

import java.util.Map;
import trotter.engine.vector.Batch;

/**
 * One step of a task's pipeline. It gets batches that are not empty, then {@link #finish} once, unless the step or the
 * job fails. It pushes its results to the operator that it was opened with, but never finishes that one.
 */
@FunctionalInterface
public interface Operator {
    /** Returns false if no more rows are wanted, as after a LIMIT. */
    boolean accept(Batch rows);

    default void finish() {}

    /** The files that it has stored and finished, with their sizes. */
    default Map<String, Long> files() {
        return Map.of();
    }
}
