package trotter.engine.function;

import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/** One call site's instance of a function, in one task. */
public interface Kernel {
    /** One result for each row of arguments. Rows differ in width only after {@code f(*)} without a schema. */
    Vector apply(Batch arguments);
}
