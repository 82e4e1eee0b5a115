package trotter.engine.join;

import java.io.Serializable;
import trotter.engine.operator.KeyLayout;
import trotter.engine.vector.Batch;

/**
 * How to read the rows of one input of a join. The planner has dropped the rows whose key has a null part from all
 * sides but those that are preserved, and tagged them if both are. So the join itself may treat null as any other key.
 *
 * @param width the number of fields; negative if the schema is unknown
 * @param preserved whether its unmatched rows are kept
 */
public record JoinSide(KeyLayout layout, int width, boolean preserved) implements Serializable {
    Batch fields(Batch rows) {
        return width < 0 ? layout.row(rows) : layout.row(rows).withWidth(width);
    }
}
