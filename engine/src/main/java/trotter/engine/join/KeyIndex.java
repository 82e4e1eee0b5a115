package trotter.engine.join;

import trotter.engine.vector.Batch;

/** Numbers the distinct keys of one side of a join. Threads share it. */
sealed interface KeyIndex permits DenseKeys, HashedKeys {
    /** One thread's way to look keys up. */
    interface Finder {
        /** Lists the rows whose keys are present, in order, with each key's number. Returns how many there are. */
        int find(Batch keys, int[] rows, int[] numbers);
    }

    /** How many distinct keys there are. */
    int size();

    long bytes();

    Finder finder();
}
