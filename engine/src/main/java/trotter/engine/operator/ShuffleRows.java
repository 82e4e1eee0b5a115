package trotter.engine.operator;

import java.util.Arrays;
import java.util.List;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.Buckets;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/** Spreads rows over an exchange's partitions. It saves rows up first, so that each partition gets a block worth having. */
public record ShuffleRows(Exchange exchange, Partitioning partitioning, int firstWriter) implements Operation {
    private static final int ROWS_PER_BLOCK = 256;

    /** Past this, picking out a partition's rows misses the cache too often. */
    private static final long MOST_BYTES = 8 << 20;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private final Partitioning.Partitioner partitioner = partitioning.open(context, exchange.partitions());
            private final BlockEncoder encoder = new BlockEncoder();
            private final Reservation reservation = context.reservation();
            private final int mostRows = ROWS_PER_BLOCK * exchange.partitions();
            private BatchBuilder waiting = new BatchBuilder();
            private int[] partitions = new int[0];

            @Override
            public boolean accept(Batch rows) {
                int total = waiting.size() + rows.size();
                if (total > partitions.length) {
                    partitions = Arrays.copyOf(partitions, 2 * total);
                }
                partitioner.assign(rows, partitions, waiting.size());
                waiting.append(rows);
                long bytes = waiting.bytes();
                if (total >= mostRows || bytes > MOST_BYTES || !reservation.growTo(bytes)) {
                    finish();
                    waiting = new BatchBuilder(total >= mostRows ? total + rows.size() : 0);
                }
                return true;
            }

            @Override
            public void finish() {
                Batch rows = waiting.build();
                Buckets buckets = Buckets.of(partitions, rows.size(), exchange.partitions());
                for (int partition = 0; partition < exchange.partitions(); partition++) {
                    if (buckets.size(partition) > 0) {
                        Batch block = rows.gather(buckets.rowsOf(partition), buckets.size(partition));
                        context.send(block, encoder, exchange, partition, firstWriter + context.index());
                    }
                }
                reservation.release();
            }
        };
    }

    @Override
    public List<Exchange> reads() {
        return partitioning instanceof Partitioning.ByRange range ? List.of(range.sample()) : List.of();
    }

    @Override
    public List<Exchange> writes() {
        return List.of(exchange);
    }

    /** A sort keeps rows that tie in their order, which is that of their tasks. */
    @Override
    public boolean dependsOnTask() {
        return partitioning instanceof Partitioning.ByRange;
    }
}
