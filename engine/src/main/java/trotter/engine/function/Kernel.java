package trotter.engine.function;

import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/** One call site's instance of a function, in one task. */
public interface Kernel {
    /**
     * One result for each row of arguments. If those outgrow {@link #mostResultBytes}, it may stop after any row
     * and give the results so far. It then gets the other rows again.
     *
     * <p>Rows differ in width only after {@code f(*)} without a schema.
     */
    Vector apply(Batch arguments);

    /** A builder has spare room, so it may take more than a batch's values should. */
    static long mostResultBytes(TaskContext task) {
        return task.batchBytes() * 3 / 2;
    }
}
