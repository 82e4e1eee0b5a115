package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.SharedDictionary;
import trotter.engine.key.Buckets;
import trotter.engine.memory.Reservation;
import trotter.engine.spill.BlockSerde;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Vector;

/**
 * Spreads rows over an exchange's partitions. Rows wait in one buffer, which is reused, until there are enough for a
 * block for each partition. The blocks are written a column at a time, so that the column stays in the cache.
 */
public record ShuffleRows(Exchange exchange, Partitioning partitioning, int firstWriter) implements OperatorFactory {
    private static final int BLOCK_ROWS = 384;

    /** Few partitions get longer blocks. */
    private static final int LEAST_BUFFERED_ROWS = 1 << 14;

    /** Past this many bytes, rows are sent without waiting for more. A buffer far larger than that is not reused. */
    private static final long MOST_BYTES = 8 << 20;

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
        private final Reservation reservation;
        private final int mostRows;
        private final long mostBytes;
        private long waitingBytes;
        private final List<BlockEncoder> encoders = new ArrayList<>();

        /** For each column that is buffered as codes, what gives them. The first batch decides. */
        private final List<@Nullable Function<Vector, @Nullable Vector>> coders = new ArrayList<>();

        private BatchBuilder waiting = new BatchBuilder();
        private int[] destinations = {};
        private int[] partitions = {};
        private int[] order = {};

        PartitionWriter(ShuffleRows factory, OperatorContext context) {
            this.exchange = factory.exchange;
            this.writer = factory.firstWriter + context.index();
            this.context = context;
            this.partitioner = factory.partitioning.open(context, exchange.partitions());
            this.reservation = context.reservation();
            // The buffer and the encoders each grow by doubling, so they take several times this.
            this.mostBytes = Math.min(MOST_BYTES, context.spiller().assuredBytes());
            this.mostRows = Math.max(
                    Math.min(LEAST_BUFFERED_ROWS, context.task().batchRows() * exchange.partitions()),
                    BLOCK_ROWS * exchange.partitions());
        }

        @Override
        public boolean accept(Batch rows) {
            if (partitions.length < rows.size()) {
                partitions = new int[rows.size()];
            }
            partitioner.assign(rows, partitions);
            Batch coded = withCodes(rows);
            int before = waiting.size();
            if (before + rows.size() > destinations.length) {
                destinations = Arrays.copyOf(destinations, Math.max(before + rows.size(), 2 * before));
            }
            System.arraycopy(partitions, 0, destinations, before, rows.size());
            waiting.append(coded);

            // The blocks that are made from the rows may take as much room again.
            long bytes = waiting.bytes() + 2L * Integer.BYTES * destinations.length;
            waitingBytes += coded.bytes();
            if (bytes > 4 * MOST_BYTES || !context.spiller().admitsBuffer(reservation, bytes)) {
                finish();
            } else if (waiting.size() + rows.size() > mostRows || waitingBytes > mostBytes) {
                send();
            }
            return true;
        }

        @Override
        public void finish() {
            send();
            waiting = new BatchBuilder();
            destinations = new int[0];
            order = new int[0];
            encoders.clear();
            reservation.release();
        }

        private Batch withCodes(Batch rows) {
            Vector[] columns = new Vector[rows.columnCount()];
            for (int i = 0; i < columns.length; i++) {
                Vector column = rows.encoded(i).loaded();
                if (i == coders.size()) {
                    SharedDictionary dictionary =
                            SharedDictionary.suits(column) ? context.transport().dictionary(exchange, i) : null;
                    coders.add(dictionary == null ? null : dictionary.coder());
                }
                Function<Vector, @Nullable Vector> coder = coders.get(i);
                Vector codes = coder == null ? column : coder.apply(column);
                if (codes == null) {
                    send();
                    coders.set(i, null);
                }
                columns[i] = codes == null ? column : codes;
            }
            return new Batch(rows.size(), columns, rows.widths());
        }

        private void send() {
            if (waiting.size() == 0) {
                return;
            }
            Batch rows = waiting.build();
            order = order.length < rows.size() ? new int[destinations.length] : order;
            int[] offsets = Buckets.of(destinations, rows.size(), exchange.partitions(), order)
                    .offsets();
            int[] receivers = startBlocks(rows, offsets);
            for (int column = 0; column < rows.columnCount(); column++) {
                addColumn(rows.column(column), coders.get(column) != null, receivers.length);
            }
            long room = sendBlocks(receivers);
            // Each encoder keeps room for the largest block that it has written, which a few huge rows would make
            // wasteful.
            if (room > 2 * waiting.bytes()) {
                encoders.clear();
            }
            waiting.clear();
            waitingBytes = 0;
        }

        /** Starts an encoder for each partition that has rows, and returns those partitions. */
        private int[] startBlocks(Batch rows, int[] offsets) {
            int[] receivers = new int[exchange.partitions()];
            int count = 0;
            for (int partition = 0; partition < receivers.length; partition++) {
                if (offsets[partition] < offsets[partition + 1]) {
                    if (encoders.size() == count) {
                        encoders.add(new BlockEncoder());
                    }
                    encoders.get(count).start(rows, order, offsets[partition], offsets[partition + 1]);
                    receivers[count++] = partition;
                }
            }
            return Arrays.copyOf(receivers, count);
        }

        private void addColumn(Vector column, boolean coded, int blocks) {
            for (int i = 0; i < blocks; i++) {
                encoders.get(i).addColumn(column, coded);
            }
        }

        /** Returns how much heap all the encoders hold. */
        private long sendBlocks(int[] receivers) {
            long room = 0;
            for (int i = 0; i < encoders.size(); i++) {
                if (i < receivers.length) {
                    int partition = receivers[i];
                    BlockSerde.send(
                            encoders.get(i), block -> context.transport().write(exchange, partition, writer, block));
                }
                room += encoders.get(i).bytes();
            }
            return room;
        }
    }
}
