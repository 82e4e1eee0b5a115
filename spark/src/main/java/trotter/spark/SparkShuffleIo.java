package trotter.spark;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.TaskKilledException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.AttemptThread;
import trotter.engine.remote.PartitionAssignment;
import trotter.engine.remote.ShuffleIo;
import trotter.engine.spill.BlockStore;

/** Moves the blocks of one attempt. Operators push them and Spark pulls them, so a short queue lies between two threads. */
final class SparkShuffleIo implements ShuffleIo {
    private static final int QUEUE_BYTES = 8 << 20;
    private static final long POLL_MILLISECONDS = 100;
    private static final Tuple2<Integer, ShuffleRecord> END = new Tuple2<>(-1, new ShuffleRecord(0, 0, 0, new byte[0]));

    private final BlockStore inbox;
    private final Map<Integer, byte[][]> broadcasts;
    private final ShufflePartitions slots;
    private final PartitionAssignment routes;
    private final int task;
    private final Consumer<byte[]> report;
    private final BlockingQueue<Tuple2<Integer, ShuffleRecord>> queue = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(QUEUE_BYTES);
    private long sent;

    SparkShuffleIo(
            BlockStore inbox,
            Map<Integer, byte[][]> broadcasts,
            ShufflePartitions slots,
            PartitionAssignment routes,
            int task,
            Consumer<byte[]> report) {
        this.inbox = inbox;
        this.broadcasts = broadcasts;
        this.slots = slots;
        this.routes = routes;
        this.task = task;
        this.report = report;
    }

    @Override
    public Iterator<byte[]> read(Exchange exchange, int partition) {
        return exchange.broadcast()
                ? Arrays.asList(Objects.requireNonNull(broadcasts.get(exchange.id())))
                        .iterator()
                : inbox.read(exchange, partition);
    }

    @Override
    public void write(Exchange exchange, int partition, long order, byte[] block) {
        try {
            room.acquire(weight(block));
        } catch (InterruptedException killed) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        queue.add(new Tuple2<>(
                slots.slot(exchange, partition, routes, task, sent),
                new ShuffleRecord(exchange.id(), partition, order, block)));
        sent += block.length;
    }

    void end() {
        queue.add(END);
    }

    /** Spark's end of the queue. After the last block it files the attempt's report, or throws its failure. */
    Iterator<Tuple2<Integer, ShuffleRecord>> blocks(AttemptThread running, org.apache.spark.TaskContext spark) {
        return new Iterator<>() {
            private @Nullable Tuple2<Integer, ShuffleRecord> next;

            @Override
            public boolean hasNext() {
                if (next == null) {
                    next = take(running, spark);
                }
                return next != END;
            }

            @Override
            public Tuple2<Integer, ShuffleRecord> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Tuple2<Integer, ShuffleRecord> taken = Objects.requireNonNull(next);
                next = null;
                room.release(weight(taken._2().block));
                return taken;
            }
        };
    }

    private Tuple2<Integer, ShuffleRecord> take(AttemptThread running, org.apache.spark.TaskContext spark) {
        try {
            while (!spark.isInterrupted()) {
                Tuple2<Integer, ShuffleRecord> next = queue.poll(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                if (next == END) {
                    report.accept(Objects.requireNonNull(running.await(0)).report());
                }
                if (next != null) {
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
