package trotter.engine.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import trotter.engine.cast.Casts;
import trotter.engine.cast.NumberCasts;
import trotter.engine.cast.NumberReports;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.Cast;
import trotter.language.expression.Negate;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Evaluates unary minus. */
final class NegateEvaluator {
    private final Type declared;
    private final Casts casts;
    private final NumberReports reports;

    NegateEvaluator(Negate expression, TaskContext task) {
        declared = expression.type();
        casts = new Casts(task, expression.span(), Cast.Mode.IMPLICIT);
        reports = new NumberReports(task.warnings(), expression.span());
    }

    Vector apply(Vector operand) {
        if (operand instanceof NumberVector numbers && numbers.kind().isNumber()) {
            return primitives(numbers);
        }
        VectorBuilder results = new VectorBuilder(operand.size());
        for (int row = 0; row < operand.size(); row++) {
            Object value = ArithmeticEvaluator.number(operand.get(row), declared, casts);
            if (value instanceof BigInteger integer) {
                results.add(integer.negate());
            } else if (value instanceof BigDecimal decimal) {
                results.add(decimal.negate());
            } else {
                results.add(
                        value instanceof Number
                                ? primitives((NumberVector) VectorBuilder.of(value))
                                        .get(0)
                                : null);
            }
        }
        return results.build();
    }

    private Vector primitives(NumberVector numbers) {
        long[] values = numbers.values();
        long[] result = new long[numbers.size()];
        if (numbers.isFloating()) {
            for (int i = 0; i < result.length; i++) {
                result[i] = values[i] ^ Long.MIN_VALUE;
            }
            return new NumberVector(numbers.kind(), result.length, result, numbers.nulls());
        }
        long least = numbers.kind() == Kind.INT ? Integer.MIN_VALUE : Long.MIN_VALUE;
        for (int i = 0; i < result.length; i++) {
            result[i] = -values[i];
            if (values[i] == least && !numbers.isNull(i)) {
                reports.overflow(numbers.kind(), 1, () -> "-(" + least + ")");
            }
        }
        return NumberCasts.cast(new NumberVector(Kind.LONG, result.length, result, numbers.nulls()), numbers.kind());
    }
}
