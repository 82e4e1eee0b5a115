package trotter.engine.key;

import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/** Numbers the distinct keys of a stream of batches, and keeps the first occurrence of each. */
public final class Groups {
    private final EqualityKeys encoded = new EqualityKeys();
    private final KeyTable table = new KeyTable();
    private final BatchBuilder distinct = new BatchBuilder();
    private int[] numbers = new int[0];
    private int[] firsts = new int[0];

    /** The number of each row's group, in an array that the next call reuses. */
    public int[] add(Batch keys) {
        if (numbers.length < keys.size()) {
            numbers = new int[keys.size()];
            firsts = new int[keys.size()];
        }
        encoded.encode(keys);
        distinct.append(keys, firsts, 0, table.add(encoded, numbers, firsts));
        return numbers;
    }

    public int size() {
        return table.size();
    }

    public long bytes() {
        return table.bytes() + distinct.bytes();
    }

    /** The key of each group. Nothing is added afterwards. */
    public Batch keys() {
        return distinct.build();
    }
}
