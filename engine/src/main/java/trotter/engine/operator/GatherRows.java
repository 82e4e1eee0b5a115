package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;

/**
 * Writes rows to an exchange in order: to its only partition or, if it has several, to the partition with the writer's
 * number.
 */
public record GatherRows(Exchange exchange, int firstWriter) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        BlockEncoder encoder = new BlockEncoder();
        int writer = firstWriter + context.index();
        int partition = exchange.partitions() == 1 ? 0 : writer;
        return rows -> {
            context.send(rows, encoder, exchange, partition, writer);
            return true;
        };
    }

    @Override
    public List<Exchange> writes() {
        return List.of(exchange);
    }

    @Override
    public boolean dependsOnTask() {
        return true;
    }
}
