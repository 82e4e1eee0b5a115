package trotter.engine.operator;

import trotter.engine.expression.Selector;
import trotter.language.expression.Expression;

/** Keeps the rows for which a condition is true. */
public record FilterRows(Expression condition) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Selector selector = context.compiler().selector(condition);
        return rows -> next.accept(selector.select(rows).batch());
    }
}
