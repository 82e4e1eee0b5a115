package trotter.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/**
 * Booleans, ints, longs, floats or doubles, each in one long, so that one loop moves, hashes or writes any of them. A
 * boolean is 0 or 1 and an int is sign-extended. A float is widened to a double, and a double is its raw bits.
 *
 * @param values arbitrary where the row is null
 * @param nulls absent if no row is null
 */
public record NumberVector(Kind kind, int size, long[] values, boolean @Nullable [] nulls) implements Vector {
    public static boolean holds(Kind kind) {
        return kind == Kind.BOOLEAN
                || kind == Kind.INT
                || kind == Kind.LONG
                || kind == Kind.FLOAT
                || kind == Kind.DOUBLE;
    }

    /** The long that stands for a boxed value of a kind that this vector holds. */
    public static long unbox(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        Number number = (Number) value;
        return value instanceof Double || value instanceof Float
                ? Double.doubleToRawLongBits(number.doubleValue())
                : number.longValue();
    }

    public static Object box(Kind kind, long value) {
        return switch (kind) {
            case BOOLEAN -> Boolean.valueOf(value != 0);
            case INT -> Integer.valueOf((int) value);
            case LONG -> Long.valueOf(value);
            case FLOAT -> Float.valueOf((float) Double.longBitsToDouble(value));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(value));
            default -> throw new IllegalArgumentException("not held in a long: " + kind);
        };
    }

    /** Makes the bits of doubles sort as signed longs, and undoes that. */
    public static long ordered(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    public boolean isFloating() {
        return kind.isFloating();
    }

    /** The bits that the largest whole number needs, apart from its sign. The arbitrary values of null rows count too. */
    public int magnitudeBits() {
        long bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= values[i] ^ (values[i] >> 63);
        }
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }

    /** Each whole number times a positive factor, plus a small offset, as longs. It is null if any might overflow. */
    public @Nullable NumberVector scaled(long factor, long offset) {
        if (magnitudeBits() >= Long.numberOfLeadingZeros(factor) - 1) {
            return null;
        }
        long[] results = new long[size];
        for (int i = 0; i < size; i++) {
            results[i] = values[i] * factor + offset;
        }
        return new NumberVector(Kind.LONG, size, results, nulls);
    }

    /** The value of a float or double. */
    public double doubleAt(int row) {
        return Double.longBitsToDouble(values[row]);
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        return isNull(row) ? null : box(kind, values[row]);
    }

    @Override
    public NumberVector gather(int[] rows, int count) {
        return new NumberVector(kind, count, Rows.gather(values, rows, count), Rows.gatherNulls(nulls, rows, count));
    }

    @Override
    public NumberVector slice(int from, int to) {
        return new NumberVector(
                kind, to - from, Arrays.copyOfRange(values, from, to), Rows.sliceNulls(nulls, from, to));
    }

    @Override
    public NumberVector select(int[] rows, int count) {
        return new NumberVector(
                kind,
                count,
                Rows.select(values, rows, count),
                nulls == null ? null : Rows.gatherNulls(nulls, rows, count));
    }

    @Override
    public long bytes() {
        return (long) size * Long.BYTES;
    }
}
