package trotter.engine.join;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.Buckets;
import trotter.engine.key.KeyTable;
import trotter.engine.operator.KeyLayout;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/** The rows of a join's build side, found by their keys. Threads share it. */
final class JoinTable {
    /** From this many rows on, text is coded, and the index and each column are built on different threads. */
    private static final int PARALLEL_ROWS = 1 << 16;

    private static final int SHARED_PARALLEL_ROWS = 1 << 12;

    /** A probe's batch is measured only if it may grow more than this many times, or gain long values. */
    private static final int FEW_MATCHES = 8;

    /**
     * @param offsets where each key's rows start among the members; absent if every key has one row
     * @param members the rows in the order of their keys' numbers; absent if that is their own order
     */
    private record Index(KeyIndex keys, int @Nullable [] offsets, int @Nullable [] members, int mostMatches) {}

    private final Index index;
    private final Batch keys;
    private final Batch fields;
    private final boolean mayBeHeavy;

    /** @param shared whether all tasks will look rows up in it, so that more work on it pays */
    JoinTable(List<Batch> batches, JoinSide side, boolean shared) {
        int spread = shared ? DenseKeys.MOST_SPREAD : DenseKeys.CHEAP_SPREAD;
        int size = Math.toIntExact(batches.stream().mapToLong(Batch::size).sum());
        Batch all;
        if (size < (shared ? SHARED_PARALLEL_ROWS : PARALLEL_ROWS) || !BatchBuilder.areEven(batches)) {
            index = index(batches, side.layout(), size, spread);
            all = BatchBuilder.concatenate(batches);
        } else {
            // The other tasks are waiting for this table, so their cores are free.
            Index[] built = new Index[1];
            Vector[] columns = new Vector[batches.get(0).columnCount()];
            IntStream.rangeClosed(0, columns.length).parallel().forEach(part -> {
                if (part == columns.length) {
                    built[0] = index(batches, side.layout(), size, spread);
                } else {
                    columns[part] = BuildColumns.concatenate(batches, part, size);
                }
            });
            index = built[0];
            all = Batch.of(size, columns);
        }
        // Threads share the columns, so none may stay lazy.
        Vector[] loaded = new Vector[all.columnCount()];
        for (int i = 0; i < loaded.length; i++) {
            loaded[i] = all.encoded(i).loaded();
        }
        all = new Batch(size, loaded, all.widths());
        keys = side.layout().keys(all);
        fields = side.fields(all);
        mayBeHeavy = index.mostMatches > FEW_MATCHES
                || !IntStream.range(0, fields.columnCount())
                        .mapToObj(fields::encoded)
                        .allMatch(BuildColumns::isNarrow);
    }

    private static Index index(List<Batch> batches, KeyLayout layout, int size, int spread) {
        List<Batch> keys = batches.stream().map(layout::keys).toList();
        KeyIndex dense = dense(keys, spread);
        KeyTable table = new KeyTable(dense == null ? size : 0);
        Function<Batch, int[]> numbering = dense == null ? table::add : batch -> numbers(dense, batch);

        int[] numbers = new int[size];
        int done = 0;
        for (Batch batch : keys) {
            System.arraycopy(numbering.apply(batch), 0, numbers, done, batch.size());
            done += batch.size();
        }
        KeyIndex index = dense == null ? new HashedKeys(table) : dense;
        if (index.size() == size && ascends(numbers)) {
            return new Index(index, null, null, 1);
        }
        Buckets buckets = Buckets.of(numbers, size, index.size());
        return index.size() == size
                ? new Index(index, null, buckets.rows(), 1)
                : new Index(
                        index,
                        buckets.offsets(),
                        buckets.rows(),
                        Rows.max(buckets.sizes(0, index.size()), index.size()));
    }

    /** The numbers of keys that are all in the index. */
    private static int[] numbers(KeyIndex index, Batch keys) {
        int[] numbers = new int[keys.size()];
        index.finder().find(keys, new int[numbers.length], numbers);
        return numbers;
    }

    private static @Nullable KeyIndex dense(List<Batch> keys, int spread) {
        if (keys.isEmpty() || keys.get(0).columnCount() != 1) {
            return null;
        }
        List<Vector> columns = keys.stream().map(batch -> batch.column(0)).toList();
        KeyRange range = KeyRange.of(columns);
        return range == null || range.hasNulls() ? null : DenseKeys.of(range, columns, spread);
    }

    private static boolean ascends(int[] numbers) {
        int row = 0;
        while (row < numbers.length && numbers[row] == row) {
            row++;
        }
        return row == numbers.length;
    }

    KeyIndex.Finder finder() {
        return index.keys.finder();
    }

    /** Key {@code n} has the members from {@code offsets[n]} up to the next offset. If absent, it has member {@code n} alone. */
    int @Nullable [] offsets() {
        return index.offsets;
    }

    /** Whether joining a batch may make it many times larger. */
    boolean mayBeHeavy() {
        return mayBeHeavy;
    }

    long bytes() {
        return index.keys.bytes() + fields.bytes() + 2L * Integer.BYTES * fields.size();
    }

    /** The fields of the listed members, where a negative one gives nulls. It may keep the list. */
    Batch fields(int[] members, int count) {
        int[] rows = index.members == null ? members : Rows.compose(index.members, members, count);
        if (fields.widths() != null) {
            return fields.gather(rows, count);
        }
        Vector[] columns = new Vector[fields.columnCount()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = BuildColumns.pick(fields.encoded(i), rows, count);
        }
        return Batch.of(count, columns);
    }

    /** Each of this table's keys that none of the batches has, once. */
    Batch keysNotIn(List<Batch> others) {
        boolean[] seen = new boolean[index.keys.size()];
        KeyIndex.Finder finder = finder();
        for (Batch batch : others) {
            int[] numbers = new int[batch.size()];
            for (int i = finder.find(batch, new int[batch.size()], numbers) - 1; i >= 0; i--) {
                seen[numbers[i]] = true;
            }
        }
        int[] rows = new int[seen.length];
        int count = 0;
        for (int number = 0; number < seen.length; number++) {
            int member = index.offsets == null ? number : index.offsets[number];
            rows[count] = index.members == null ? member : index.members[member];
            count += seen[number] ? 0 : 1;
        }
        return keys.gather(rows, count);
    }
}
