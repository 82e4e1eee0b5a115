package trotter.engine.window;

import java.util.List;
import java.util.function.Function;
import trotter.engine.vector.Vector;

/** One call of a window, in one task. */
interface WindowFunction {
    /** Prepares for some complete partitions, and returns what gives the results of each page in turn. */
    Function<Page, Vector> over(Partitions partitions);

    /** How far from a row lie those whose values it gets. */
    default List<Long> offsets() {
        return List.of();
    }
}
