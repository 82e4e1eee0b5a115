package trotter.engine.io;

import java.util.List;
import trotter.engine.vector.Batch;

/**
 * Some rows of a LOAD, for the planner to measure.
 *
 * @param batches each holds neighbouring rows from one place in the input
 * @param rows about how many rows the whole scan gives
 */
public record Sample(List<Batch> batches, double rows) {
    public int size() {
        int size = 0;
        for (Batch batch : batches) {
            size += batch.size();
        }
        return size;
    }
}
