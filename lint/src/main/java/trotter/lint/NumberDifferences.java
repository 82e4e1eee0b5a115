package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.on;
import static trotter.lint.Difference.stops;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import trotter.engine.task.Check;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.source.Span;
import trotter.language.type.Kind;

/** The events of {@code pig.checks.numbers} that a script shows. Where that check only warns, both give the same results. */
final class NumberDifferences {
    private NumberDifferences() {}

    static List<Difference> all() {
        return List.of(
                changes(
                        "numbers/an-untyped-fraction-is-not-cut-in-arithmetic",
                        "this untyped value is read as a whole number; a fraction that changes the result stops the run, and Apache Pig cuts it",
                        "declare the field's type in AS, or cast it",
                        on(Cast.class),
                        NumberDifferences::implicitCuts),
                stops(
                        "numbers/constants-that-overflow-stop",
                        "these constants overflow; Apache Pig wraps the result round",
                        "make the first one a long, as in 30L * 24",
                        on(Arithmetic.class),
                        checked -> checked.expressions(Arithmetic.class)
                                .filter(arithmetic -> Check.NUMBERS.stops(checked.settings())
                                        && overflows(arithmetic)
                                        && arithmetic.children().stream().noneMatch(NumberDifferences::overflows))
                                .map(Arithmetic::span)));
    }

    private static Stream<Span> implicitCuts(CheckedStatement checked) {
        List<Expression> safe = checked.expressions(Comparison.class)
                .filter(NumberDifferences::ignoresFractions)
                .map(Comparison::left)
                .toList();
        return checked.expressions(Cast.class)
                .filter(cast -> checked.typesKnown()
                        && cast.readsUntypedAsWhole()
                        && Check.NUMBERS.stops(checked.settings())
                        && !safe.contains(cast))
                .map(Cast::span);
    }

    /** Cutting toward zero never moves a number across a positive bound that it may equal. */
    private static boolean ignoresFractions(Comparison comparison) {
        return (comparison.operator() == Comparison.Operator.LESS
                        || comparison.operator() == Comparison.Operator.GREATER_OR_EQUAL)
                && exact(comparison.right()).filter(bound -> bound.signum() > 0).isPresent();
    }

    private static boolean overflows(Expression expression) {
        int bits = expression.type().kind() == Kind.INT ? Integer.SIZE : Long.SIZE;
        return exact(expression).filter(value -> value.bitLength() >= bits).isPresent();
    }

    /** The true value of sums and products of int and long constants. */
    private static Optional<BigInteger> exact(Expression expression) {
        if (expression instanceof Constant constant
                && (constant.value() instanceof Integer || constant.value() instanceof Long)) {
            return Optional.of(BigInteger.valueOf(((Number) constant.value()).longValue()));
        } else if (!(expression instanceof Arithmetic arithmetic)) {
            return Optional.empty();
        } else {
            return exact(arithmetic.right())
                    .flatMap(right -> exact(arithmetic.left()).map(left -> switch (arithmetic.operator()) {
                        case ADD -> left.add(right);
                        case SUBTRACT -> left.subtract(right);
                        case MULTIPLY -> left.multiply(right);
                        case DIVIDE, MODULO -> null;
                    }));
        }
    }
}
