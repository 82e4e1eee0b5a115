package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.spill.KeyRanges;

/** Reads each partition of an exchange in sorted order. The rows still carry their keys. */
public record SortPartition(Exchange exchange, Ordering ordering) implements RowSource {
    @Override
    public int pieces() {
        return exchange.partitions();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        KeyRanges ranges = new KeyRanges(List.of(ordering.layout()::keys), ordering.directions(), context.spiller());
        return ranges.sort(context.batches(exchange, piece), context.task().batchRows(), next::accept);
    }

    @Override
    public List<Exchange> reads() {
        return List.of(exchange);
    }
}
