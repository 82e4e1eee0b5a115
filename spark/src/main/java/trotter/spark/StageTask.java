package trotter.spark;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.AttemptThread;
import trotter.engine.remote.TaskAttempt;
import trotter.engine.remote.TaskSpec;
import trotter.engine.remote.Worker;
import trotter.engine.spill.BlockStore;
import trotter.engine.spill.Spiller;
import trotter.engine.task.Resources;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * The function that Spark runs for each task. It takes a {@link TaskItem} and the input blocks, and gives the output
 * blocks keyed by shuffle partition.
 *
 * @param broadcasts the blocks of each broadcast in order, by exchange id
 * @param timeout how many milliseconds an attempt may be idle, or zero for no limit
 * @param progress holds the fraction of the attempt that is done, for the {@link TaskListener}
 * @param reports collects the task reports; Spark keeps only those of attempts that succeed
 */
record StageTask(
        Broadcast<SharedWorker> worker,
        List<Exchange> reads,
        Map<Integer, Broadcast<byte[][]>> broadcasts,
        ShufflePartitions partitions,
        Set<Integer> failedSinks,
        int maxAttempts,
        long timeout,
        DoubleAccumulator progress,
        CollectionAccumulator<byte[]> reports)
        implements FlatMapFunction2<Iterator<TaskItem>, Iterator<ShuffleRecord>, Tuple2<Integer, ShuffleRecord>> {
    /** Fetched blocks that are not yet read get extra memory: the task's budget divided by this. */
    private static final int FETCH_BUDGET_DIVISOR = 3;

    @Override
    public Iterator<Tuple2<Integer, ShuffleRecord>> call(
            Iterator<TaskItem> taskSpec, Iterator<ShuffleRecord> incoming) {
        org.apache.spark.TaskContext spark = org.apache.spark.TaskContext.get();
        Resources resources = new Resources();
        spark.addTaskCompletionListener((TaskCompletionListener) ended -> resources.close());
        Worker jobWorker = worker.value().acquire(resources);
        TaskItem item = taskSpec.next();
        TaskSpec task = item.spec();
        Map<Integer, byte[][]> whole = new HashMap<>();
        broadcasts.forEach((exchange, blocks) -> whole.put(exchange, blocks.value()));
        SparkTransport transport = new SparkTransport(
                fetch(incoming, jobWorker.settings(), resources),
                whole,
                partitions,
                jobWorker.assignment(),
                task.index(),
                reports::add);
        // Spark restarts attemptNumber when it reruns a lost stage, but taskAttemptId never repeats.
        TaskAttempt attempt = new TaskAttempt(
                task,
                (int) spark.taskAttemptId() + 1,
                item.failuresBefore(spark.attemptNumber()) + 1 >= maxAttempts,
                failedSinks);
        AttemptThread running = jobWorker.start(attempt, transport, transport::end);
        resources.onClose(running::close);
        return transport.blocks(running, spark, () -> {
            running.throwIfStuck(timeout);
            progress.add(running.fraction() - progress.sum());
        });
    }

    /** Stores all the input blocks so that they can be read in order, since Spark delivers them in any order. */
    private BlockStore fetch(Iterator<ShuffleRecord> incoming, Settings settings, Resources resources) {
        Spiller spiller = new Spiller(
                settings.with(
                        Setting.MEMORY_BYTES.key(),
                        Long.toString(1 + settings.number(Setting.MEMORY_BYTES) / FETCH_BUDGET_DIVISOR)),
                1);
        BlockStore fetched = new BlockStore(spiller);
        resources.onClose(fetched::close);
        Map<Integer, Exchange> byId = reads.stream().collect(Collectors.toMap(Exchange::id, exchange -> exchange));
        incoming.forEachRemaining(sent ->
                fetched.add(Objects.requireNonNull(byId.get(sent.exchange)), sent.partition, sent.order, sent.block));
        return fetched;
    }
}
