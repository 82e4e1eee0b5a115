package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.Exchange;

/** Reads each partition of an exchange in sorted order. The rows still carry their keys. */
public record SortPartition(Exchange exchange, Ordering ordering) implements RowSource {
    @Override
    public int pieces() {
        return exchange.partitions();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        return ordering.sort(context.batches(exchange, piece), context, next);
    }

    @Override
    public List<Exchange> reads() {
        return List.of(exchange);
    }
}
