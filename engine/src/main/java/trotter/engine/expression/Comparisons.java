package trotter.engine.expression;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.NumberCasts;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.expression.Comparison;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Values;

/** The six comparisons. Each is "equal" or "less", with the sides swapped or the answer flipped. */
final class Comparisons {
    private Comparisons() {}

    static Vector apply(Comparison.Operator operator, Vector left, Vector right) {
        if (left instanceof NullVector || right instanceof NullVector) {
            return new NullVector(left.size());
        }
        long[] truths = switch (operator) {
            case EQUAL -> equal(left, right, 0);
            case NOT_EQUAL -> equal(left, right, 1);
            case LESS -> less(left, right, 0);
            case GREATER_OR_EQUAL -> less(left, right, 1);
            case GREATER -> less(/* left= */ right, /* right= */ left, 0);
            case LESS_OR_EQUAL -> less(/* left= */ right, /* right= */ left, 1);
        };
        return new NumberVector(
                Kind.BOOLEAN, truths.length, truths, Nulls.either(Nulls.of(left), Nulls.of(right), truths.length));
    }
    /**
     * Compares boxed values. Those of different kinds compare by value if both are numbers, and by bytes if both are
     * text.
     */
    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Number first && right instanceof Number second && left.getClass() != right.getClass()) {
            Kind kind = Kind.wider(Values.kindOf(left), Values.kindOf(right));
            Object wideLeft = NumberCasts.cast(left, kind);
            Object wideRight = NumberCasts.cast(right, kind);
            return wideLeft == null || wideRight == null
                    ? Double.compare(first.doubleValue(), second.doubleValue())
                    : Values.compare(wideLeft, wideRight);
        }
        return left instanceof Bytes || right instanceof Bytes
                ? Values.compare(raw(left), raw(right))
                : Values.compare(left, right);
    }

    private static @Nullable Object raw(@Nullable Object value) {
        return value instanceof String text ? new Bytes(text.getBytes(StandardCharsets.UTF_8)) : value;
    }

    private static long[] equal(Vector left, Vector right, long flip) {
        long[] result = new long[left.size()];
        if (left instanceof NumberVector first
                && right instanceof NumberVector second
                && first.kind() == second.kind()) {
            equalNumbers(ordered(first), ordered(second), flip, result);
        } else if (left instanceof BytesVector first && right instanceof BytesVector second) {
            equalText(first, second, flip, result);
        } else {
            for (int i = 0; i < result.length; i++) {
                result[i] = (compare(left.get(i), right.get(i)) == 0 ? 1 : 0) ^ flip;
            }
        }
        return result;
    }

    private static long[] less(Vector left, Vector right, long flip) {
        long[] result = new long[left.size()];
        if (left instanceof NumberVector first
                && right instanceof NumberVector second
                && first.kind() == second.kind()) {
            lessNumbers(ordered(first), ordered(second), flip, result);
        } else if (left instanceof BytesVector first && right instanceof BytesVector second) {
            lessText(first, second, flip, result);
        } else {
            for (int i = 0; i < result.length; i++) {
                result[i] = (compare(left.get(i), right.get(i)) >>> 31) ^ flip;
            }
        }
        return result;
    }
    /** Longs that compare as the numbers do, which for doubles means as {@link Double#compare} says. */
    private static long[] ordered(NumberVector numbers) {
        long[] values = numbers.values();
        if (!numbers.isFloating()) {
            return values;
        }
        long[] ordered = new long[numbers.size()];
        for (int i = 0; i < ordered.length; i++) {
            ordered[i] = NumberVector.ordered(Double.doubleToLongBits(Double.longBitsToDouble(values[i])));
        }
        return ordered;
    }
    // This and {@link #lessNumbers} take the answer from a sign bit, since a branch on it would be hard to predict.
    private static void equalNumbers(long[] left, long[] right, long flip, long[] result) {
        for (int i = 0; i < result.length; i++) {
            long difference = left[i] ^ right[i];
            result[i] = (~(difference | -difference) >>> 63) ^ flip;
        }
    }

    private static void lessNumbers(long[] left, long[] right, long flip, long[] result) {
        for (int i = 0; i < result.length; i++) {
            long difference = left[i] - right[i];
            long overflow = (left[i] ^ right[i]) & (difference ^ left[i]);
            result[i] = ((difference ^ overflow) >>> 63) ^ flip;
        }
    }

    private static void equalText(BytesVector left, BytesVector right, long flip, long[] result) {
        for (int i = 0; i < result.length; i++) {
            int length = left.lengths()[i];
            boolean equal = length == right.lengths()[i]
                    && Words.equal(left.data(), left.starts()[i], right.data(), right.starts()[i], length);
            result[i] = (equal ? 1 : 0) ^ flip;
        }
    }

    /** The order of UTF-8 bytes is that of code points. */
    private static void lessText(BytesVector left, BytesVector right, long flip, long[] result) {
        for (int i = 0; i < result.length; i++) {
            int leftStart = left.starts()[i];
            int rightStart = right.starts()[i];
            int order = Arrays.compareUnsigned(
                    left.data(),
                    leftStart,
                    leftStart + left.lengths()[i],
                    right.data(),
                    rightStart,
                    rightStart + right.lengths()[i]);
            result[i] = (order >>> 31) ^ flip;
        }
    }
}
