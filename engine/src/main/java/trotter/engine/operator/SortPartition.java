package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.vector.Batch;

/** Reads each partition of an exchange in sorted order. The rows still carry their keys. */
public record SortPartition(Exchange exchange, Ordering ordering) implements RowSource {
    @Override
    public int pieces() {
        return exchange.partitions();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        Batch rows = context.collect(exchange, piece);
        return context.push(rows, ordering.order(rows), next);
    }

    @Override
    public List<Exchange> reads() {
        return List.of(exchange);
    }
}
