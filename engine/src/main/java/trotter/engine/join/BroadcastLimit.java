package trotter.engine.join;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.vector.Batch;

/**
 * Passes rows on to a broadcast until they exceed the task's share of its size. It then writes a row to another exchange,
 * which tells every reader that the broadcast is incomplete.
 */
public record BroadcastLimit(long mostBytes, Exchange overflows, int firstWriter) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        long[] bytes = {0};
        return rows -> {
            bytes[0] += Math.max(rows.size(), rows.bytes());
            if (bytes[0] <= mostBytes) {
                return next.accept(rows);
            }
            context.send(Batch.of(1), overflows, 0, firstWriter + context.index());
            return false;
        };
    }

    @Override
    public List<Exchange> writes() {
        return List.of(overflows);
    }
}
