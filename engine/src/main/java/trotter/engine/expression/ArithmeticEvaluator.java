package trotter.engine.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.cast.NumberCasts;
import trotter.engine.cast.NumberReports;
import trotter.engine.cast.Samples;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;
import trotter.language.value.Values;

/** One arithmetic operator, on values that are declared to be of one kind. */
final class ArithmeticEvaluator {
    private static final int LEAST_QUOTIENT_SCALE = 6;
    private final Arithmetic.Operator operator;
    private final Type declared;
    private final Span span;
    private final Casts casts;
    private final NumberReports reports;

    ArithmeticEvaluator(Arithmetic arithmetic, TaskContext task) {
        this.operator = arithmetic.operator();
        this.declared = arithmetic.type();
        this.span = arithmetic.span();
        this.casts = new Casts(task, span, Cast.Mode.IMPLICIT);
        this.reports = new NumberReports(task.warnings(), span);
    }

    Vector apply(Vector left, Vector right) {
        if (left instanceof NullVector || right instanceof NullVector) {
            return new NullVector(left.size());
        }
        if (left instanceof NumberVector first
                && right instanceof NumberVector second
                && first.kind() == declared.kind()
                && second.kind() == declared.kind()) {
            return primitives(first, second);
        }
        Vector unboxed = left instanceof FixedPointVector first && right instanceof FixedPointVector second
                ? counts(first, second)
                : null;
        if (unboxed != null) {
            return unboxed;
        }
        @Nullable Object[] results = new Object[left.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = boxed(number(left.get(row), declared, casts), number(right.get(row), declared, casts));
        }
        return NumberCasts.unboxedIfOneScale(new ObjectVector(results.length, results));
    }

    /** A number of another kind than declared stays as it is, since a cast could lose digits. */
    static @Nullable Object number(@Nullable Object value, Type declared, Casts casts) {
        return value == null || value instanceof Number ? value : casts.castValue(value, declared, declared);
    }

    private @Nullable Object boxed(@Nullable Object left, @Nullable Object right) {
        if (!(left instanceof Number) || !(right instanceof Number)) {
            return null;
        }
        // No kind is wider than bigdecimal, the commonest one here, so two of those need no cast.
        boolean decimals = left instanceof BigDecimal && right instanceof BigDecimal;
        Kind kind = decimals ? Kind.BIGDECIMAL : Kind.wider(Values.kindOf(left), Values.kindOf(right));
        kind = decimals || !declared.kind().isNumber() ? kind : Kind.wider(kind, declared.kind());
        Object first = decimals ? left : NumberCasts.cast(left, kind);
        Object second = decimals ? right : NumberCasts.cast(right, kind);
        if (first == null || second == null) {
            return null;
        }
        if (divides() && isBigZero(second)) {
            failIfModulo();
            return null;
        }
        try {
            return switch (kind) {
                case BIGINTEGER -> integers((BigInteger) first, (BigInteger) second);
                case BIGDECIMAL -> decimals((BigDecimal) first, (BigDecimal) second);
                default -> primitives(alone(kind, first), alone(kind, second)).get(0);
            };
        } catch (ArithmeticException failure) {
            throw Diagnostic.error(
                            "cannot compute " + Samples.of(left) + " " + operator.symbol() + " " + Samples.of(right),
                            span)
                    .withLabel(failure.getMessage())
                    .exception();
        }
    }

    private static boolean isBigZero(Object value) {
        return (value instanceof BigInteger integer && integer.signum() == 0)
                || (value instanceof BigDecimal decimal && decimal.signum() == 0);
    }

    private static NumberVector alone(Kind kind, Object value) {
        return new NumberVector(kind, 1, new long[] {NumberVector.unbox(value)}, null);
    }

    private BigInteger integers(BigInteger left, BigInteger right) {

        return switch (operator) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE -> left.divide(right);
            case MODULO -> left.mod(right.abs());
        };
    }

    /** What {@link #decimals} gives, with the same scale. It is null for a division, and if a result might not fit. */
    private @Nullable Vector counts(FixedPointVector left, FixedPointVector right) {
        if (divides() || !(left.unit() instanceof Unit.Decimal one && right.unit() instanceof Unit.Decimal other)) {
            return null;
        }
        boolean product = operator == Arithmetic.Operator.MULTIPLY;
        Unit unit = Unit.Decimal.of(product ? one.scale() + other.scale() : Math.max(one.scale(), other.scale()));
        NumberVector first = product ? left.counts() : left.countsBeside(other);
        NumberVector second = product ? right.counts() : right.countsBeside(one);
        if (unit == null || first == null || second == null || !ArithmeticLoops.surelyFit(operator, first, second)) {
            return null;
        }
        long[] result = new long[left.size()];
        ArithmeticLoops.whole(operator, first.values(), second.values(), result);
        return FixedPointVector.of(
                unit, result.length, result, Nulls.either(first.nulls(), second.nulls(), result.length));
    }

    private BigDecimal decimals(BigDecimal left, BigDecimal right) {

        return switch (operator) {
            case ADD -> left.add(right);
            case SUBTRACT -> left.subtract(right);
            case MULTIPLY -> left.multiply(right);
            case DIVIDE ->
                left.divide(
                        right,
                        Math.max(LEAST_QUOTIENT_SCALE, left.scale() + right.precision() + 1),
                        RoundingMode.HALF_UP);
            case MODULO -> left.remainder(right);
        };
    }
    /**
     * Computes ints as longs and floats as doubles. Narrowing the result gives exactly what Java's int or float
     * operator would.
     */
    private NumberVector primitives(NumberVector left, NumberVector right) {
        int size = left.size();
        boolean[] nulls = Nulls.either(left.nulls(), right.nulls(), size);
        if (divides()) {
            nulls = withZeros(right.values(), nulls, size);
        }
        long[] result = new long[size];
        if (left.isFloating()) {
            ArithmeticLoops.floating(operator, left.values(), right.values(), result);
            return NumberCasts.cast(new NumberVector(Kind.DOUBLE, size, result, nulls), left.kind());
        }
        ArithmeticLoops.whole(operator, left.values(), right.values(), result);

        NumberVector results = new NumberVector(left.kind(), size, result, nulls);
        if (left.kind() == Kind.INT
                ? results.magnitudeBits() < Integer.SIZE
                : ArithmeticLoops.surelyFit(operator, left, right)) {
            return results;
        }
        NumberVector wrapped = NumberCasts.cast(new NumberVector(Kind.LONG, size, result, nulls), left.kind());
        reportOverflows(left, right, wrapped);
        return wrapped;
    }

    /** The quick tests look at null rows too, whose values are arbitrary, so each row is tested again here. */
    private void reportOverflows(NumberVector left, NumberVector right, NumberVector results) {
        BitSet rows = new BitSet(0);
        for (int row = 0; row < results.size(); row++) {
            if (!results.isNull(row)
                    && !ArithmeticLoops.isExact(
                            operator, left.values()[row], right.values()[row], results.values()[row])) {
                rows.set(row);
            }
        }
        int first = rows.nextSetBit(0);
        if (first >= 0) {
            reports.overflow(
                    left.kind(),
                    rows.cardinality(),
                    () -> left.get(first) + " " + operator.symbol() + " " + right.get(first));
        }
    }

    private boolean divides() {
        return operator == Arithmetic.Operator.DIVIDE || operator == Arithmetic.Operator.MODULO;
    }
    /** Makes null the rows that divide by zero. The bits of -0.0 are not zero, and Apache Pig does divide by it. */
    private boolean @Nullable [] withZeros(long[] divisors, boolean @Nullable [] nulls, int size) {
        boolean[] zeros = null;
        for (int i = 0; i < size; i++) {
            if (divisors[i] == 0 && (nulls == null || !nulls[i])) {
                failIfModulo();
                zeros = zeros == null ? new boolean[size] : zeros;
                zeros[i] = true;
            }
        }
        return Nulls.either(nulls, zeros, size);
    }

    private void failIfModulo() {
        if (operator == Arithmetic.Operator.MODULO) {
            throw Diagnostic.error("the right side of % is zero", span)
                    .withNote("to get null instead, write (y == 0 ? null : x % y)")
                    .exception();
        }
    }
}
