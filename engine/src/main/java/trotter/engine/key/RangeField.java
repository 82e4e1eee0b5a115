package trotter.engine.key;

import java.io.Reader;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * Some bits of a word, which hold how far a value's code lies above a base. All ones stand for null. A field without
 * bits has the same value in every key, so it costs nothing in the table.
 *
 * @param alwaysNull whether a field without bits is null. Otherwise its code is the base
 */
record RangeField(ValueCodes codes, int word, int shift, int bits, long base, boolean alwaysNull) implements KeyField {
    @Override
    public Kind kind() {
        return codes.kind();
    }

    @Override
    public @Nullable Unit unit() {
        return codes.unit();
    }

    @Override
    public Reader reader(boolean adding) {
        Function<Vector, NumberVector> encoder = codes.encoder(adding);
        return (column, target) -> {
            NumberVector values = encoder.apply(column);
            long[] words = target.words[word];
            int size = values.size();
            boolean[] nulls = values.nulls();
            // The first field of a word replaces what the last batch left there.
            long kept = shift == 0 ? 0 : -1;
            long outside = alwaysNull
                    ? -1
                    : pack(
                            nulls == null ? values.values() : withBaseForNull(values.values(), nulls, size),
                            size,
                            base,
                            mask(),
                            shift,
                            kept,
                            words);
            if (nulls != null && !alwaysNull) {
                outside |= bits == 0 ? 1 : 0;
                setNulls(nulls, size, mask() << shift, words);
            }
            if (alwaysNull && shift == 0) {
                Arrays.fill(words, 0, size, 0);
            }
            for (int row = 0; outside != 0 && row < size; row++) {
                if (values.isNull(row) ? bits == 0 && !alwaysNull : !holds(values.values()[row])) {
                    target.reject(row);
                }
            }
        };
    }

    @Override
    public Vector unpack(long[] entries, int width, int count) {
        long[] values = new long[count];
        long mask = mask();
        boolean[] nulls = null;
        for (int key = 0; key < count; key++) {
            long offset = entries[key * width + word] >>> shift & mask;
            values[key] = base + offset;
            if (offset == mask && (bits > 0 || alwaysNull)) {
                nulls = nulls == null ? new boolean[count] : nulls;
                nulls[key] = true;
            }
        }
        return codes.decode(values, nulls);
    }

    @Override
    public long bytes() {
        return codes.texts() == null ? 0 : codes.texts().bytes();
    }

    private long mask() {
        return bits == Long.SIZE ? -1 : (1L << bits) - 1;
    }

    private boolean holds(long code) {
        return bits == 0 ? code == base && !alwaysNull : Long.compareUnsigned(code - base, mask()) < 0;
    }

    /** Returns zero if it is sure that every value was in the range. */
    private static long pack(long[] codes, int size, long base, long mask, int shift, long kept, long[] words) {
        // All ones are out of range too, unless there are no bits. One more than that lies beyond the mask.
        long step = mask & 1;
        long beyond = 0;
        for (int row = 0; row < size; row++) {
            long offset = codes[row] - base;
            words[row] = (words[row] & kept) | (offset & mask) << shift;
            beyond |= offset | (offset + step);
        }
        return mask == -1 ? allOnes(words, size) : beyond & ~mask;
    }

    private static long allOnes(long[] words, int size) {
        long signs = 0;
        for (int row = 0; row < size; row++) {
            signs |= words[row] & ~(words[row] + 1);
        }
        return signs >>> 63;
    }

    private long[] withBaseForNull(long[] codes, boolean[] nulls, int size) {
        long[] filled = new long[size];
        for (int row = 0; row < size; row++) {
            filled[row] = nulls[row] ? base : codes[row];
        }
        return filled;
    }

    private static void setNulls(boolean[] nulls, int size, long ones, long[] words) {
        for (int row = 0; row < size; row++) {
            words[row] |= nulls[row] ? ones : 0;
        }
    }
}
