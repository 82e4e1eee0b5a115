package trotter.engine.operator;

import trotter.engine.expression.Evaluator;
import trotter.language.expression.Expression;

/** Keeps the rows for which a condition is true. */
public record FilterRows(Expression condition) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Evaluator test = context.compiler().compile(condition);
        return rows -> next.accept(rows.where(test.evaluate(rows)));
    }
}
