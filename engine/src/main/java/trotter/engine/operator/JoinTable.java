package trotter.engine.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.Buckets;
import trotter.engine.key.KeyTable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.PackedRows;
import trotter.engine.vector.Rows;

/** The hash table of one side of a join. No key has a null part. Threads share it. */
final class JoinTable {
    /** Rows are packed from this size on, since they no longer fit a core's own cache. */
    private static final long PACKED_BYTES = 1 << 20;

    private final KeyTable table;

    /** The rows in the order of their keys' numbers, unless they are packed. */
    private final Batch rows;

    /** Where each key's rows start. Null if every key has one row, whose position is then the key's number. */
    private final int @Nullable [] offsets;

    private final @Nullable PackedRows packed;

    JoinTable(List<Batch> batches, KeyLayout layout) {
        int[] numbers = new int[batches.stream().mapToInt(Batch::size).sum()];
        table = new KeyTable(numbers.length);

        int count = 0;
        for (Batch batch : batches) {
            System.arraycopy(table.add(layout.keys(batch)), 0, numbers, count, batch.size());
            count += batch.size();
        }
        Batch all = BatchBuilder.concatenate(batches.stream().map(layout::row).toList());
        Buckets buckets = table.size() == count ? null : Buckets.of(numbers, count, table.size());
        offsets = buckets == null ? null : buckets.offsets();
        packed = buckets == null && all.bytes() >= PACKED_BYTES ? PackedRows.of(all) : null;
        rows = packed != null ? Batch.of(0) : buckets == null ? all : all.gather(buckets.rows(), count);
    }

    long bytes() {
        return table.bytes() + (packed == null ? rows.bytes() : packed.bytes());
    }

    BagVector matches(Batch keys, int size) {
        int[] starts = new int[size];
        int[] lengths = new int[size];
        table.finder().find(keys, starts);
        for (int i = 0; i < size; i++) {
            lengths[i] = ~starts[i] >>> 31;
            starts[i] = Math.max(0, starts[i]);
        }
        if (packed != null) {
            return new BagVector(size, packed.gather(starts, size), Rows.range(0, size), lengths, null);
        }
        if (offsets != null) {
            for (int i = 0; i < size; i++) {
                int key = starts[i];
                starts[i] = offsets[key];
                lengths[i] *= offsets[key + 1] - offsets[key];
            }
        }
        return new BagVector(size, rows, starts, lengths, null);
    }
}
