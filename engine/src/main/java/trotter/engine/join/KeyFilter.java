package trotter.engine.join;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.KeyHashes;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;

/**
 * Tells which values may be among those of one key column: exactly by a bitmap, or else by their range and a Bloom
 * filter. It depends only on the keys, so all tasks treat a value alike. Threads share it.
 */
final class KeyFilter {
    static final KeyFilter PASSING_ALL = new KeyFilter(null, null, null);

    private static final int KEYS_PER_WORD = 4;
    private static final int HASHED_ROWS = 4096;

    private final @Nullable KeyRange range;
    private final @Nullable DenseKeys dense;

    /** A key sets three bits of one word, so that a test costs one cache miss. */
    private final long @Nullable [] bloom;

    private KeyFilter(@Nullable KeyRange range, @Nullable DenseKeys dense, long @Nullable [] bloom) {
        this.range = range;
        this.dense = dense;
        this.bloom = bloom;
    }

    /** If the keys take more than {@code mostBytes}, the filter passes everything. */
    static KeyFilter of(Iterable<Batch> rows, Function<Batch, Vector> key, long mostBytes) {
        VectorBuilder keys = new VectorBuilder();
        for (Batch batch : rows) {
            keys.append(key.apply(batch));
            if (keys.bytes() > mostBytes) {
                return PASSING_ALL;
            }
        }
        Vector column = keys.build();
        List<Vector> columns = List.of(column);
        KeyRange range = KeyRange.of(columns);
        DenseKeys dense = range == null ? null : DenseKeys.of(range, columns, DenseKeys.MOST_SPREAD);
        if (dense != null) {
            return new KeyFilter(range, dense, null);
        }
        long[] bloom = new long[Integer.highestOneBit(column.size() / KEYS_PER_WORD + 64) * 2];
        KeyHashes hasher = new KeyHashes();
        for (int from = 0; from < column.size(); from += HASHED_ROWS) {
            Batch some = Batch.of(column.size(), column).slice(from, Math.min(column.size(), from + HASHED_ROWS));
            add(bloom, hasher.of(some), some.size());
        }
        return new KeyFilter(range, null, bloom);
    }

    boolean passesAll() {
        return dense == null && bloom == null;
    }

    long bytes() {
        return dense != null ? dense.bytes() : bloom != null ? (long) Long.BYTES * bloom.length : 0;
    }

    /** Conditions on a column that every row which passes meets. */
    List<Expression> predicates(Column column) {
        return range == null ? List.of() : range.predicates(column);
    }

    /** Lists the rows whose values may be keys, and returns how many there are. Not for a filter that {@link #passesAll}. */
    int select(Vector column, KeyHashes hasher, int[] rows) {
        NumberVector numbers = range == null ? null : range.ofSameKind(column);
        if (dense != null && numbers != null) {
            return dense.select(numbers, rows);
        }
        int count =
                select(Objects.requireNonNull(bloom), hasher.of(Batch.of(column.size(), column)), column.size(), rows);
        return range == null || numbers == null
                ? count
                : inRange(range, numbers.values(), rows, Rows.withoutNulls(numbers.nulls(), rows, count));
    }

    private static void add(long[] bloom, long[] hashes, int size) {
        for (int row = 0; row < size; row++) {
            bloom[(int) hashes[row] & (bloom.length - 1)] |= bits(hashes[row]);
        }
    }

    private static int select(long[] bloom, long[] hashes, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            long missing = bits(hashes[row]) & ~bloom[(int) hashes[row] & (bloom.length - 1)];
            rows[count] = row;
            count += (int) (~(missing | -missing) >>> 63);
        }
        return count;
    }

    private static long bits(long hash) {
        return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
    }

    private static int inRange(KeyRange range, long[] values, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long value = values[rows[i]];
            rows[kept] = rows[i];
            kept += value >= range.least() && value <= range.greatest() ? 1 : 0;
        }
        return kept;
    }
}
