package trotter.engine.operator;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import trotter.engine.exchange.FlatRows;
import trotter.engine.key.Buckets;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.language.type.Kind;

/** Buffers a shuffle's rows for each partition, until there are enough for a block. */
sealed interface PartitionBuffers {
    /** Adds each row to its partition. Returns false, and adds none, if the rows need fresh or other buffers. */
    boolean add(Batch rows, Buckets buckets);

    /** About how much heap it holds. */
    long bytes();

    /** Sends all buffered rows. Nothing may be added afterwards. */
    void flush();

    /** Buffers of {@link FlatRows}, for short rows of numbers and text whose column kinds do not change. */
    final class Flat implements PartitionBuffers {
        private static final int BLOCK_BYTES = 16 << 10;

        private final Kind[] shape;
        private final BiConsumer<Integer, byte[]> send;
        private final FlatRows laidOut = new FlatRows();
        private final byte[][] buffers;
        private final int[] used;
        private final int[] counts;
        private long bytes;

        Flat(Kind[] shape, int partitions, BiConsumer<Integer, byte[]> send) {
            this.shape = shape;
            this.send = send;
            this.buffers = new byte[partitions][0];
            this.used = new int[partitions];
            this.counts = new int[partitions];
        }

        @Override
        public boolean add(Batch rows, Buckets buckets) {
            if (!laidOut.layOut(rows, shape, buckets.rows())) {
                return false;
            }
            for (int partition = 0; partition < used.length; partition++) {
                add(partition, buckets.offsets()[partition], buckets.offsets()[partition + 1]);
            }
            return true;
        }

        private void add(int partition, int from, int to) {
            int more = laidOut.bytes(from, to);
            if (more > buffers[partition].length - used[partition]) {
                makeRoom(partition, more);
            }
            laidOut.copy(from, to, buffers[partition], used[partition]);
            used[partition] += more;
            counts[partition] += to - from;
        }

        private void makeRoom(int partition, int more) {
            if (used[partition] + more > BLOCK_BYTES) {
                send(partition);
            }
            int needed = used[partition] + more;
            if (needed > buffers[partition].length) {
                int length = Math.max(needed, Math.min(BLOCK_BYTES, 8 * needed));
                bytes += length - buffers[partition].length;
                buffers[partition] = Arrays.copyOf(buffers[partition], length);
            }
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public void flush() {
            IntStream.range(0, used.length).forEach(this::send);
        }

        private void send(int partition) {
            if (counts[partition] > 0) {
                send.accept(partition, FlatRows.block(buffers[partition], used[partition], counts[partition], shape));
            }
            used[partition] = 0;
            counts[partition] = 0;
        }
    }

    /** One buffer for rows of any kind, which are split by partition when it is flushed. */
    final class General implements PartitionBuffers {
        private static final int BLOCK_ROWS = 256;

        private final int partitions;
        private final BiConsumer<Integer, Batch> send;
        private final BatchBuilder waiting = new BatchBuilder();
        private int[] destinations = new int[0];

        General(int partitions, BiConsumer<Integer, Batch> send) {
            this.partitions = partitions;
            this.send = send;
        }

        @Override
        public boolean add(Batch rows, Buckets buckets) {
            int before = waiting.size();
            if (before >= BLOCK_ROWS * partitions) {
                return false;
            }
            if (before + rows.size() > destinations.length) {
                destinations = Arrays.copyOf(destinations, 2 * (before + rows.size()));
            }
            for (int partition = 0; partition < partitions; partition++) {
                Arrays.fill(
                        destinations,
                        before + buckets.offsets()[partition],
                        before + buckets.offsets()[partition + 1],
                        partition);
            }
            waiting.append(rows, buckets.rows(), 0, rows.size());
            return true;
        }

        @Override
        public long bytes() {
            return waiting.bytes();
        }

        @Override
        public void flush() {
            Batch rows = waiting.build();
            Buckets buckets = Buckets.of(destinations, rows.size(), partitions);
            for (int partition = 0; partition < partitions; partition++) {
                int[] picked = Arrays.copyOfRange(
                        buckets.rows(), buckets.offsets()[partition], buckets.offsets()[partition + 1]);
                if (picked.length > 0) {
                    send.accept(partition, rows.gather(picked, picked.length));
                }
            }
        }
    }
}
