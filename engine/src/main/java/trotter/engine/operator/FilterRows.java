package trotter.engine.operator;

import trotter.engine.expression.Evaluator;
import trotter.engine.vector.Rows;
import trotter.language.expression.Expression;

/** Keeps the rows for which a condition is true. */
public record FilterRows(Expression condition) implements Operation {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Evaluator test = context.compiler().compile(condition);
        return rows -> {
            int[] kept = new int[rows.size()];
            int count = Rows.whereTrue(test.evaluate(rows), kept);
            return next.accept(count == rows.size() ? rows : rows.gather(kept, count));
        };
    }
}
