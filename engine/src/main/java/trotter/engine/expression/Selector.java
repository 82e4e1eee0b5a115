package trotter.engine.expression;

import trotter.engine.vector.Batch;

/** A compiled condition. It belongs to one thread. */
public interface Selector {
    /** The rows in which the condition is true. */
    Selection select(Batch rows);

    /** Some rows of a batch. */
    interface Selection {
        /** The rows themselves. No value is copied until it is read. */
        Batch batch();

        /** Their numbers, which ascend. The array may be longer than the batch, and must not be changed. */
        int[] rows();
    }
}
