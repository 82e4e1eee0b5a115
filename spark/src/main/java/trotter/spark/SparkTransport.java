package trotter.spark;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.TaskKilledException;
import scala.Tuple2;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.AttemptThread;
import trotter.engine.remote.PartitionAssignment;
import trotter.engine.remote.RemoteTransport;
import trotter.engine.spill.BlockStore;

/**
 * Sends and fetches one attempt's blocks on Spark. Operators push blocks and Spark pulls them, so a bounded queue
 * connects the two threads.
 */
final class SparkTransport extends RemoteTransport {
    private static final int QUEUE_BYTES = 8 << 20;
    private static final long POLL_MILLISECONDS = 100;
    private static final Tuple2<Integer, ShuffleRecord> END = new Tuple2<>(-1, new ShuffleRecord(0, 0, 0, new byte[0]));

    private final BlockStore fetched;
    private final Map<Integer, byte[][]> broadcasts;
    private final ShufflePartitions partitions;
    private final PartitionAssignment assignment;
    private final int task;
    private final Consumer<byte[]> report;
    private final BlockingQueue<Tuple2<Integer, ShuffleRecord>> queue = new LinkedBlockingQueue<>();
    private final Semaphore freeBytes = new Semaphore(QUEUE_BYTES);
    private long sent;

    SparkTransport(
            BlockStore fetched,
            Map<Integer, byte[][]> broadcasts,
            ShufflePartitions partitions,
            PartitionAssignment assignment,
            int task,
            Consumer<byte[]> report) {
        this.fetched = fetched;
        this.broadcasts = broadcasts;
        this.partitions = partitions;
        this.assignment = assignment;
        this.task = task;
        this.report = report;
    }

    @Override
    public Iterator<byte[]> read(Exchange exchange, int partition) {
        return exchange.broadcast()
                ? Arrays.asList(Objects.requireNonNull(broadcasts.get(exchange.id())))
                        .iterator()
                : fetched.read(exchange, partition);
    }

    @Override
    protected void send(Exchange exchange, int partition, long order, byte[] block) {
        try {
            freeBytes.acquire(weight(block));
        } catch (InterruptedException killed) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        queue.add(new Tuple2<>(
                partitions.shufflePartition(exchange, partition, assignment, task, sent),
                new ShuffleRecord(exchange.id(), partition, order, block)));
        sent += block.length;
    }

    void end() {
        queue.add(END);
    }

    /**
     * The blocks that the attempt writes, for Spark to pull. After the last one, the iterator sends the attempt's
     * report or throws its failure.
     *
     * @param watch called for each block, and several times a second while there is none
     */
    Iterator<Tuple2<Integer, ShuffleRecord>> blocks(
            AttemptThread running, org.apache.spark.TaskContext spark, Runnable watch) {
        return Stream.generate(() -> take(running, spark, watch))
                .takeWhile(next -> next != END)
                .iterator();
    }

    private Tuple2<Integer, ShuffleRecord> take(
            AttemptThread running, org.apache.spark.TaskContext spark, Runnable watch) {
        try {
            while (!spark.isInterrupted()) {
                Tuple2<Integer, ShuffleRecord> next = queue.poll(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                if (next == END) {
                    report.accept(Objects.requireNonNull(running.await(0)).report());
                } else {
                    watch.run();
                }
                if (next != null) {
                    freeBytes.release(weight(next._2().block));
                    return next;
                }
            }
        } catch (InterruptedException killed) {
            Thread.currentThread().interrupt();
        }
        throw new TaskKilledException();
    }

    private static int weight(byte[] block) {
        return Math.min(QUEUE_BYTES, block.length);
    }
}
