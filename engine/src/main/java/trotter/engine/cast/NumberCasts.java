package trotter.engine.cast;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.FloatingText;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/** Casts between numbers, as Java does, with booleans as 1 and 0. */
public final class NumberCasts {
    private NumberCasts() {}

    /**
     * Casts a boxed value. Gives null if the value or the kind is neither a number nor a boolean, and for NaN or an
     * infinity cast to a big number.
     */
    public static @Nullable Object cast(Object value, Kind to) {
        Object plain = value instanceof Boolean truth ? (Object) (truth ? 1 : 0) : value;
        if (!(plain instanceof Number number)) {
            return null;
        }
        return switch (to) {
            case BOOLEAN -> number instanceof BigDecimal decimal ? decimal.signum() != 0 : number.doubleValue() != 0;
            case INT -> Integer.valueOf(number.intValue());
            case LONG -> Long.valueOf(number.longValue());
            case FLOAT -> Float.valueOf(number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            case BIGDECIMAL -> decimal(number);
            case BIGINTEGER -> {
                BigDecimal decimal = decimal(number);
                yield decimal == null ? null : decimal.toBigInteger();
            }
            default -> null;
        };
    }

    private static @Nullable BigDecimal decimal(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof BigInteger integer) {
            return new BigDecimal(integer);
        }
        if (number instanceof Double || number instanceof Float) {
            return Double.isFinite(number.doubleValue()) ? FloatingText.decimal(number.doubleValue()) : null;
        }
        return BigDecimal.valueOf(number.longValue());
    }
    /** Casts floats or doubles to bigdecimals. It gives null if any is NaN or infinite. */
    static @Nullable Vector decimals(NumberVector numbers) {
        @Nullable Object[] decimals = new Object[numbers.size()];
        for (int row = 0; row < decimals.length; row++) {
            if (!numbers.isNull(row)) {
                if (!Double.isFinite(numbers.doubleAt(row))) {
                    return null;
                }
                decimals[row] = FloatingText.decimal(numbers.doubleAt(row));
            }
        }
        return unboxedIfOneScale(new ObjectVector(decimals.length, decimals));
    }

    /** What {@link VectorBuilder#unboxed} gives, but with no copy of bigdecimals that their scales keep boxed. */
    public static Vector unboxedIfOneScale(Vector values) {
        BigDecimal first = null;
        for (int row = 0; values instanceof ObjectVector && row < values.size(); row++) {
            if (values.get(row) instanceof BigDecimal decimal) {
                first = first == null ? decimal : first;
                if (decimal.scale() != first.scale()) {
                    return values;
                }
            }
        }
        return VectorBuilder.unboxed(values);
    }

    /** Casts to another kind that a number vector holds. */
    public static NumberVector cast(NumberVector numbers, Kind to) {
        Kind from = numbers.kind();
        if (from == to) {
            return numbers;
        }
        boolean sameBits =
                numbers.isFloating() ? to == Kind.DOUBLE : to == Kind.LONG || (to == Kind.INT && from == Kind.BOOLEAN);
        long[] values = numbers.values();
        if (!sameBits) {
            values = numbers.isFloating()
                    ? fromFloating(values, numbers.size(), to)
                    : fromWhole(values, numbers.size(), to);
        }
        return new NumberVector(to, numbers.size(), values, numbers.nulls());
    }

    private static long[] fromWhole(long[] values, int size, Kind to) {
        long[] result = new long[size];
        switch (to) {
            case BOOLEAN -> {
                for (int i = 0; i < size; i++) {
                    result[i] = values[i] != 0 ? 1 : 0;
                }
            }
            case INT -> {
                for (int i = 0; i < size; i++) {
                    result[i] = (int) values[i];
                }
            }
            case FLOAT -> {
                for (int i = 0; i < size; i++) {
                    result[i] = Double.doubleToRawLongBits((float) values[i]);
                }
            }
            default -> {
                for (int i = 0; i < size; i++) {
                    result[i] = Double.doubleToRawLongBits((double) values[i]);
                }
            }
        }
        return result;
    }

    private static long[] fromFloating(long[] values, int size, Kind to) {
        long[] result = new long[size];
        switch (to) {
            case BOOLEAN -> {
                for (int i = 0; i < size; i++) {
                    result[i] = Double.longBitsToDouble(values[i]) != 0 ? 1 : 0;
                }
            }
            case INT -> {
                for (int i = 0; i < size; i++) {
                    result[i] = (int) Double.longBitsToDouble(values[i]);
                }
            }
            case LONG -> {
                for (int i = 0; i < size; i++) {
                    result[i] = (long) Double.longBitsToDouble(values[i]);
                }
            }
            default -> {
                for (int i = 0; i < size; i++) {
                    result[i] = Double.doubleToRawLongBits((float) Double.longBitsToDouble(values[i]));
                }
            }
        }
        return result;
    }
}
