package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/**
 * Writes rows to an exchange in order: to its only partition or, if it has several, to the partition with the writer's
 * number.
 */
public record GatherRows(Exchange exchange, int firstWriter) implements OperatorFactory {
    private static final long MOST_WAITING_BYTES = 64 << 10;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        Reservation reservation = context.reservation();
        int writer = firstWriter + context.index();
        int partition = exchange.partitions() == 1 ? 0 : writer;
        int enoughRows = context.task().batchRows() / 2;
        return new Operator() {
            /** Short batches, as after a strict filter, are joined, since each block costs its readers time. */
            private BatchBuilder waiting = new BatchBuilder();

            private long waitingBytes;

            @Override
            public boolean accept(Batch rows) {
                if (rows.size() >= enoughRows || rows.bytes() > MOST_WAITING_BYTES) {
                    finish();
                    context.send(rows, exchange, partition, writer);
                    return true;
                }
                waiting.append(rows);
                waitingBytes += rows.bytes();
                if (waiting.size() >= enoughRows
                        || waitingBytes > MOST_WAITING_BYTES
                        || !context.spiller().admitsBuffer(reservation, waiting.bytes())) {
                    finish();
                }
                return true;
            }

            @Override
            public void finish() {
                if (waiting.size() > 0) {
                    context.send(waiting.build(), exchange, partition, writer);
                    waiting = new BatchBuilder();
                    reservation.release();
                    waitingBytes = 0;
                }
            }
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
