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
 * The partitions of the one Spark shuffle that holds all of a stage's blocks. Each task that reads it has one, and so has
 * each broadcast. A DUMP has enough for the client to fetch them one by one.
 *
 * @param byExchange by id; the exchanges of one reader share its slots
 */
record ShufflePartitions(Map<Integer, Range> byExchange, int count) implements Serializable {
    private static final long DUMP_SLOT_BYTES = 16 << 20;
    private static final int MOST_DUMP_SLOTS = 4096;
    private static final int DUMP_RUN_BYTES = 1 << 20;

    record Range(int first, int count) implements Serializable {}

    static ShufflePartitions of(Stage stage, RemoteJob job) {
        Map<Integer, Range> byExchange = new HashMap<>();
        Map<Integer, Range> byReader = new HashMap<>();
        int count = 0;
        for (Exchange exchange : stage.writes()) {
            int first = count;
            Range range = exchange.broadcast()
                    ? new Range(
                            first,
                            job.broadcastsOf(stage).contains(exchange)
                                    ? 1
                                    : (int) Math.min(MOST_DUMP_SLOTS, 1 + stage.bytes() / DUMP_SLOT_BYTES))
                    : byReader.computeIfAbsent(
                            job.bundle().routes().stage(exchange),
                            reader -> new Range(first, job.tasks(reader).size()));
            byExchange.put(exchange.id(), range);
            count = Math.max(count, range.first() + range.count());
        }
        return new ShufflePartitions(byExchange, count);
    }

    Range range(Exchange exchange) {
        return Objects.requireNonNull(byExchange.get(exchange.id()));
    }

    /** @param sent how many bytes the task has written before this block */
    int slot(Exchange exchange, int partition, PartitionAssignment routes, int task, long sent) {
        Range range = range(exchange);
        return range.first()
                + (exchange.broadcast()
                        ? (int) ((task + sent / DUMP_RUN_BYTES) % range.count())
                        : routes.task(exchange, partition));
    }
}
