package trotter.engine.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.FlatRows;
import trotter.engine.key.Buckets;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.language.type.Kind;

/**
 * Spreads rows over an exchange's partitions. Each partition's rows are buffered until there are enough for a block.
 */
public record ShuffleRows(Exchange exchange, Partitioning partitioning, int firstWriter) implements OperatorFactory {
    /** Past this many bytes in all partitions together, rows are sent without waiting for more. */
    private static final long MOST_BYTES = 16 << 20;

    /**
     * Each change in the kinds of the columns flushes all buffers, so after this many changes the general buffer is
     * used.
     */
    private static final int MOST_SHAPES = 4;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new PartitionWriter(this, context);
    }

    @Override
    public List<Exchange> reads() {
        return partitioning instanceof Partitioning.ByRange range ? List.of(range.sample()) : List.of();
    }

    @Override
    public List<Exchange> writes() {
        return List.of(exchange);
    }

    /** A stable sort keeps tied rows in the order of their tasks, so it matters which task reads them. */
    @Override
    public boolean dependsOnTask() {
        return partitioning instanceof Partitioning.ByRange;
    }

    private static final class PartitionWriter implements Operator {
        private final Exchange exchange;
        private final int writer;
        private final OperatorContext context;
        private final Partitioning.Partitioner partitioner;
        private final BlockEncoder encoder = new BlockEncoder();
        private final Reservation reservation;
        private @Nullable PartitionBuffers buffers;
        private int rejections;

        PartitionWriter(ShuffleRows factory, OperatorContext context) {
            this.exchange = factory.exchange;
            this.writer = factory.firstWriter + context.index();
            this.context = context;
            this.partitioner = factory.partitioning.open(context, exchange.partitions());
            this.reservation = context.reservation();
        }

        @Override
        public boolean accept(Batch rows) {
            int[] partitions = new int[rows.size()];
            partitioner.assign(rows, partitions);
            Buckets buckets = Buckets.of(partitions, rows.size(), exchange.partitions());
            while (buffers == null || !buffers.add(rows, buckets)) {
                rejections += buffers == null ? 0 : 1;
                finish();
                buffers = buffersFor(rows);
            }
            long bytes = buffers.bytes();
            if (bytes > MOST_BYTES || !context.spiller().admitsBuffer(reservation, bytes)) {
                finish();
            }
            return true;
        }

        private PartitionBuffers buffersFor(Batch rows) {
            Kind[] shape = rejections < MOST_SHAPES ? FlatRows.shapeOf(rows) : null;
            return shape == null
                    ? new PartitionBuffers.General(
                            exchange.partitions(),
                            (partition, batch) -> context.send(batch, encoder, exchange, partition, writer))
                    : new PartitionBuffers.Flat(
                            shape,
                            exchange.partitions(),
                            (partition, block) -> context.transport().write(exchange, partition, writer, block));
        }

        @Override
        public void finish() {
            if (buffers != null) {
                buffers.flush();
                buffers = null;
            }
            reservation.release();
        }
    }
}
