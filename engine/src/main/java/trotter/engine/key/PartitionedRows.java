package trotter.engine.key;

import java.util.Arrays;
import java.util.function.BiConsumer;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;

/**
 * Adds keys to a table that is too large for the cache. Rows wait in partitions, chosen by their hash, and are added a
 * partition at a time. A partition's keys get neighbouring numbers, so they and their states fit in the cache while it
 * has its turn. The rows of one key keep their order.
 */
public final class PartitionedRows {
    private static final int PARTITIONS = 16;

    /** The bits of a hash below this choose a slot within a few pages. So a partition uses only its share of the pages. */
    private static final int PARTITION_SHIFT = 12;

    /** Enough rows for a partition to use most of its keys more than once in each turn. */
    private static final int TURN_ROWS = 1 << 15;

    private static final int BATCH_ROWS = 2048;

    private final KeyTable table;
    private final BiConsumer<int[], Batch> receiver;

    /** Each row is its key's words, and then its values. */
    private final BatchBuilder[] waiting = new BatchBuilder[PARTITIONS];

    /** How many keys each partition has added. */
    private final int[] added = new int[PARTITIONS];

    private int keyWords;

    /** @param receiver takes the numbers of some rows' keys, and their values, which it may not keep */
    public PartitionedRows(KeyTable table, BiConsumer<int[], Batch> receiver) {
        this.table = table;
        this.receiver = receiver;
        Arrays.setAll(waiting, partition -> new BatchBuilder());
    }

    public void add(Batch keys, Batch values) {
        PackedKeys packed = table.pack(keys);
        if (packed == null) {
            // These keys may change the packing, and with it the meaning of the words that wait.
            flush();
            receiver.accept(table.add(keys), values);
            return;
        }
        Batch words = packed.asColumns();
        keyWords = words.columnCount();
        Batch rows = words.beside(values);
        packed.hashRows();
        toPartitions(packed.hashes, rows.size());
        Buckets buckets = Buckets.of(packed.hashes, rows.size(), PARTITIONS, packed.spare);
        for (int i = 0; i < PARTITIONS; i++) {
            waiting[i].append(rows, buckets.rows(), buckets.offsets()[i], buckets.offsets()[i + 1]);
        }

        for (int i = 0; i < PARTITIONS; i++) {
            if (waiting[i].size() + rows.size() > TURN_ROWS) {
                flush(i);
            }
        }
    }

    /** Adds all the rows that wait. */
    public void flush() {
        for (int i = 0; i < PARTITIONS; i++) {
            flush(i);
        }
    }

    /** About how much heap it holds, besides the table. */
    public long bytes() {
        long bytes = 0;
        for (BatchBuilder partition : waiting) {
            bytes += partition.bytes();
        }
        return bytes;
    }

    private static void toPartitions(int[] hashes, int size) {
        for (int row = 0; row < size; row++) {
            hashes[row] = (hashes[row] >>> PARTITION_SHIFT) & (PARTITIONS - 1);
        }
    }

    private void flush(int partition) {
        Batch rows = waiting[partition].build();
        for (int from = 0, to; from < rows.size(); from = to) {
            to = Math.min(rows.size(), from + BATCH_ROWS);
            int before = table.size();
            // A partition's keys crowd into its own slots, so the table needs room as if every partition had as many.
            int unpartitioned = before - (int) Rows.sum(added, PARTITIONS);
            table.reserveSlots(unpartitioned + PARTITIONS * (added[partition] + to - from));
            receiver.accept(table.addPacked(rows, from, to), rows.tail(keyWords).slice(from, to));
            added[partition] += table.size() - before;
        }
        waiting[partition].clear();
    }
}
