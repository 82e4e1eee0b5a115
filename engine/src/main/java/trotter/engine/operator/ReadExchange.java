package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.vector.Batch;

/** Reads an exchange's rows as they were written. */
public record ReadExchange(Exchange exchange) implements RowSource {
    @Override
    public int pieces() {
        return exchange.partitions();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        for (Batch rows : context.batches(exchange, piece)) {
            if (!next.accept(rows)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<Exchange> reads() {
        return List.of(exchange);
    }
}
