package trotter.engine.operator;

import trotter.engine.expression.Evaluator;
import trotter.engine.expression.TextOrderCheck;
import trotter.language.expression.SortKey;

/** Passes rows on unchanged, and reports it if an untyped sort key holds numbers. */
public record CheckTextOrder(SortKey key) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Evaluator values = context.compiler().compile(key.value());
        TextOrderCheck check = new TextOrderCheck(context.task().warnings(), key.span());
        return rows -> {
            check.sorted(values.evaluate(rows));
            return next.accept(rows);
        };
    }
}
