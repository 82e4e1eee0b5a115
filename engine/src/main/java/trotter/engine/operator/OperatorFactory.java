package trotter.engine.operator;

import java.io.Serializable;
import java.util.List;
import trotter.engine.exchange.Exchange;

/** What a step does, as plain data. Each task opens its own {@link Operator} from it. */
public interface OperatorFactory extends Serializable {
    Operator open(OperatorContext context, Operator next);

    /** The broadcasts that must be complete before it starts, apart from scalars. */
    default List<Exchange> reads() {
        return List.of();
    }

    default List<Exchange> writes() {
        return List.of();
    }

    /** Whether it matters which task gets which rows, as it does for part files and for the order of a DUMP. */
    default boolean dependsOnTask() {
        return false;
    }
}
