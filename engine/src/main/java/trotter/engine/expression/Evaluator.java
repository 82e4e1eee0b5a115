package trotter.engine.expression;

import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/** A compiled expression. It belongs to one thread. */
public interface Evaluator {
    /** One value for each row. */
    Vector evaluate(Batch rows);
}
