package trotter.engine.builtin.collection;

import java.util.List;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;

/** Makes bags from batches that each hold one row for every bag. */
final class BagInterleaver {
    private BagInterleaver() {}

    /** Bag {@code i} gets row {@code i} of the first {@code lengths[i]} layers. */
    static BagVector bags(List<Batch> layers, int[] lengths) {
        int size = lengths.length;
        BatchBuilder stacked = new BatchBuilder(size * layers.size());
        for (Batch layer : layers) {
            stacked.append(layer);
        }
        int[] order = new int[Math.toIntExact(Rows.sum(lengths, size))];
        for (int bag = 0, at = 0; bag < size; bag++) {
            for (int layer = 0; layer < lengths[bag]; layer++) {
                order[at++] = layer * size + bag;
            }
        }
        return BagVector.consecutive(size, stacked.build().gather(order, order.length), lengths, null);
    }
}
