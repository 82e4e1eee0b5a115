package trotter.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.PartitionAssignment;
import trotter.engine.remote.RemoteJob;
import trotter.engine.stage.Stage;

/**
 * Assigns a stage's blocks to the partitions of its one Spark shuffle. Each reading task has a partition, and so has
 * each broadcast. A DUMP has several, so that the client can fetch one at a time.
 *
 * @param byExchange the partitions of each exchange, by id; exchanges that one stage reads share theirs
 */
record ShufflePartitions(Map<Integer, PartitionRange> byExchange, int count) implements Serializable {
    private static final long DUMP_PARTITION_BYTES = 16 << 20;
    private static final int MAX_DUMP_PARTITIONS = 4096;
    private static final int DUMP_RUN_BYTES = 1 << 20;

    record PartitionRange(int first, int count) implements Serializable {}

    static ShufflePartitions of(Stage stage, RemoteJob job) {
        Map<Integer, PartitionRange> byExchange = new HashMap<>();
        Map<Integer, PartitionRange> byReader = new HashMap<>();
        int count = 0;
        for (Exchange exchange : stage.writes()) {
            int first = count;
            PartitionRange range = exchange.broadcast()
                    ? new PartitionRange(
                            first,
                            job.broadcastsOf(stage).contains(exchange)
                                    ? 1
                                    : (int) Math.min(MAX_DUMP_PARTITIONS, 1 + stage.bytes() / DUMP_PARTITION_BYTES))
                    : byReader.computeIfAbsent(
                            job.jobSpec().assignment().stage(exchange),
                            reader ->
                                    new PartitionRange(first, job.tasks(reader).size()));
            byExchange.put(exchange.id(), range);
            count = Math.max(count, range.first() + range.count());
        }
        return new ShufflePartitions(byExchange, count);
    }

    PartitionRange range(Exchange exchange) {
        return Objects.requireNonNull(byExchange.get(exchange.id()));
    }

    /** @param sent how many bytes the task has written before this block */
    int shufflePartition(Exchange exchange, int partition, PartitionAssignment assignment, int task, long sent) {
        PartitionRange range = range(exchange);
        return range.first()
                + (exchange.broadcast()
                        ? (int) ((task + sent / DUMP_RUN_BYTES) % range.count())
                        : assignment.task(exchange, partition));
    }
}
