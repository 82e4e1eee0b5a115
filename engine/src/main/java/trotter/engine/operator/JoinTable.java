package trotter.engine.operator;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.Buckets;
import trotter.engine.key.EqualityKeys;
import trotter.engine.key.KeyTable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/** One side of a join, arranged by key. Its keys have no null parts. Threads share it. */
final class JoinTable {
    private final KeyTable table = new KeyTable();
    private final Batch rows;

    /** Where each key's rows start; absent if every key has one row, which then has the key's number. */
    private final int @Nullable [] offsets;

    JoinTable(List<Batch> batches, KeyLayout layout) {
        EqualityKeys keys = new EqualityKeys();
        List<Batch> parts = new ArrayList<>();
        int[] numbers = new int[batches.stream().mapToInt(Batch::size).sum()];
        int count = 0;
        for (Batch batch : batches) {
            int[] found = new int[batch.size()];
            keys.encode(layout.keys(batch));
            table.add(keys, found, new int[found.length]);

            System.arraycopy(found, 0, numbers, count, found.length);
            count += found.length;
            parts.add(layout.row(batch));
        }
        Batch all = BatchBuilder.concatenate(parts);
        Buckets buckets = table.size() == count ? null : Buckets.of(numbers, count, table.size());
        rows = buckets == null ? all : all.gather(buckets.rows(), count);
        offsets = buckets == null ? null : buckets.offsets();
    }

    long bytes() {
        return table.bytes() + rows.bytes();
    }

    BagVector matches(EqualityKeys keys, int size) {
        int[] starts = new int[size];
        int[] lengths = new int[size];
        table.find(keys, starts);
        for (int i = 0; i < size; i++) {
            int key = starts[i];
            if (key < 0) {
                starts[i] = 0;
            } else if (offsets == null) {
                lengths[i] = 1;
            } else {
                starts[i] = offsets[key];
                lengths[i] = offsets[key + 1] - offsets[key];
            }
        }
        return new BagVector(size, rows, starts, lengths, null);
    }
}
