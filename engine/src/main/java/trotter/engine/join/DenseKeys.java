package trotter.engine.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/**
 * Whole-number keys that lie close together, as a bitmap of their range. A key's number is the count of bits before its
 * own. That takes no hashing, a small part of a hash table's memory, and keeps neighbouring keys in one cache line.
 */
final class DenseKeys implements KeyIndex {
    /** A bitmap may always have this many bits for each row, which is less room than a hash table takes. */
    static final int CHEAP_SPREAD = 64;

    /** A bitmap that many rows are looked up in may be this sparse, up to {@link #MOST_SPARSE_BITS}. */
    static final int MOST_SPREAD = 1024;

    private static final long MOST_SPARSE_BITS = 1 << 27;

    private final KeyRange range;

    /** It ends with a word of zeros, to which every key outside the range is sent. */
    private final long[] bits;

    /** How many bits are set before each word. */
    private final int[] ranks;

    private DenseKeys(KeyRange range, List<Vector> columns) {
        this.range = range;
        bits = new long[(int) ((range.greatest() - range.least()) >>> 6) + 2];
        for (Vector column : columns) {
            if (column instanceof NumberVector numbers) {
                set(bits, range.least(), numbers.values(), numbers.nulls(), numbers.size());
            }
        }
        ranks = ranks(bits);
    }

    /** Null if the keys are too far apart. Null keys are left out. */
    static @Nullable DenseKeys of(KeyRange range, List<Vector> columns, int spread) {
        long most = Math.max(CHEAP_SPREAD * range.rows(), Math.min(MOST_SPARSE_BITS, spread * range.rows()));
        return Long.compareUnsigned(range.greatest() - range.least(), most) < 0 ? new DenseKeys(range, columns) : null;
    }

    @Override
    public int size() {
        return ranks[ranks.length - 1];
    }

    @Override
    public long bytes() {
        return (long) (Long.BYTES + Integer.BYTES) * bits.length;
    }

    @Override
    public Finder finder() {
        return (keys, rows, numbers) -> {
            NumberVector column = range.ofSameKind(keys.column(0));
            int count = select(column, rows);
            number(bits, ranks, range.least(), column.values(), rows, count, numbers);
            return count;
        };
    }

    /** Lists the rows whose keys are present, and returns how many there are. */
    int select(NumberVector keys, int[] rows) {
        return Rows.withoutNulls(keys.nulls(), rows, select(bits, range.least(), keys.values(), keys.size(), rows));
    }

    private static int select(long[] bits, long least, long[] values, int size, int[] rows) {
        long last = bits.length - 1L;
        int count = 0;
        for (int row = 0; row < size; row++) {
            long offset = values[row] - least;
            long past = (offset >>> 6) - last;
            rows[count] = row;
            // No branch: whether a key is present is hard to predict.
            count += (int) (bits[(int) (last + (past & past >> 63))] >>> offset) & 1;
        }
        return count;
    }

    private static void number(
            long[] bits, int[] ranks, long least, long[] values, int[] rows, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            long offset = values[rows[i]] - least;
            int word = (int) (offset >>> 6);
            numbers[i] = ranks[word] + Long.bitCount(bits[word] & ~(-1L << offset));
        }
    }

    private static void set(long[] bits, long least, long[] values, boolean @Nullable [] nulls, int size) {
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                long offset = values[row] - least;
                bits[(int) (offset >>> 6)] |= 1L << offset;
            }
        }
    }

    private static int[] ranks(long[] bits) {
        int[] ranks = new int[bits.length];
        for (int word = 1; word < bits.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(bits[word - 1]);
        }
        return ranks;
    }
}
