package trotter.engine.expression;

import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchCollector;

/** A compiled list of expressions, which computes a row from each row. It belongs to one thread. */
public interface Projector extends UnaryOperator<Batch> {
    /**
     * Hands over slices of the rows, each with its results, and returns false as soon as {@code next} does. The slices
     * are short enough for those to fit in memory.
     */
    boolean inSlices(Batch rows, BiPredicate<Batch, Batch> next);

    /** All the results at once, for a caller that knows them to be small. */
    @Override
    default Batch apply(Batch rows) {
        BatchCollector all = new BatchCollector();
        inSlices(rows, (slice, results) -> all.add(results));
        return all.build();
    }
}
