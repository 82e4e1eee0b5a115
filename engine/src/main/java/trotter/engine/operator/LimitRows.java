package trotter.engine.operator;

import trotter.engine.bag.Bags;
import trotter.engine.expression.Evaluator;
import trotter.engine.vector.Batch;
import trotter.language.expression.Expression;

/** Passes a task's leading rows. */
public record LimitRows(Expression count) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Evaluator limit = context.compiler().compile(count);
        return new Operator() {
            private long left = -1;

            @Override
            public boolean accept(Batch rows) {
                if (left < 0) {
                    left = Bags.limitAt(limit.evaluate(Batch.of(1)), 0);
                }
                int taken = (int) Math.min(left, rows.size());
                left -= taken;
                return next.accept(rows.slice(0, taken)) && left > 0;
            }
        };
    }

    @Override
    public boolean dependsOnTask() {
        return true;
    }
}
