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
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.AttemptThread;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.TaskAttempt;
import trotter.engine.remote.TaskSpec;
import trotter.engine.remote.Worker;
import trotter.engine.spill.BlockStore;
import trotter.engine.spill.Spiller;
import trotter.engine.task.Resources;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * What Spark runs: from a task's assignment and the blocks that it is sent, to the blocks that it writes with their slots.
 *
 * @param broadcasts by exchange id, the blocks in order
 * @param reports Spark counts only those of attempts that succeed
 */
record StageTask(
        Broadcast<SharedWorker> worker,
        List<Exchange> reads,
        Map<Integer, Broadcast<byte[][]>> broadcasts,
        ShufflePartitions slots,
        Set<Integer> failedSinks,
        int mostAttempts,
        CollectionAccumulator<byte[]> reports)
        implements FlatMapFunction2<Iterator<byte[]>, Iterator<ShuffleRecord>, Tuple2<Integer, ShuffleRecord>> {
    /** The share of a task's budget that it has again for blocks that it has fetched and not yet read. */
    private static final int INBOX_SHARE = 3;

    @Override
    public Iterator<Tuple2<Integer, ShuffleRecord>> call(
            Iterator<byte[]> assignment, Iterator<ShuffleRecord> incoming) {
        org.apache.spark.TaskContext spark = org.apache.spark.TaskContext.get();
        Resources resources = new Resources();
        spark.addTaskCompletionListener((TaskCompletionListener) ended -> resources.close());
        Worker own = worker.value().borrow(resources);
        TaskSpec task = JobSerializer.unpack(assignment.next(), TaskSpec.class);
        Map<Integer, byte[][]> whole = new HashMap<>();
        broadcasts.forEach((exchange, blocks) -> whole.put(exchange, blocks.value()));
        SparkShuffleIo outflow = new SparkShuffleIo(
                fetch(incoming, own.settings(), resources), whole, slots, own.routes(), task.index(), reports::add);
        // A lost stage's attempts are counted from zero again, but this number never repeats.
        TaskAttempt attempt = new TaskAttempt(
                task, (int) spark.taskAttemptId() + 1, spark.attemptNumber() + 1 >= mostAttempts, failedSinks);
        AttemptThread running = own.start(attempt, outflow, outflow::end);
        resources.onClose(running::close);
        return outflow.blocks(running, spark);
    }

    /** Spark hands blocks over in no order. */
    private BlockStore fetch(Iterator<ShuffleRecord> incoming, Settings settings, Resources resources) {
        Spiller spiller = new Spiller(
                settings.with(
                        Setting.MEMORY_BYTES.key(),
                        Long.toString(1 + settings.number(Setting.MEMORY_BYTES) / INBOX_SHARE)),
                1);
        BlockStore inbox = new BlockStore(spiller);
        resources.onClose(inbox::close);
        Map<Integer, Exchange> byId = reads.stream().collect(Collectors.toMap(Exchange::id, exchange -> exchange));
        incoming.forEachRemaining(sent ->
                inbox.add(Objects.requireNonNull(byId.get(sent.exchange)), sent.partition, sent.order, sent.block));
        return inbox;
    }
}
