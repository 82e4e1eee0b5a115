package trotter.engine.join;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.RowSource;

/** Joins sides that were shuffled by key, one partition at a time. */
public record ShuffledJoin(HashJoin join, List<Exchange> reads) implements RowSource {
    @Override
    public int pieces() {
        return reads.get(0).partitions();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        return join.run(
                reads.stream().map(exchange -> context.batches(exchange, piece)).toList(), context, next);
    }
}
