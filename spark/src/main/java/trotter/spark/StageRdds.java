package trotter.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.PartitionPruningRDD;
import scala.Tuple2;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.TaskSpec;
import trotter.engine.stage.Stage;

/**
 * Builds the RDDs of a job's stages. Each stage ends in one shuffle, from which each reader takes its {@link
 * ShufflePartitions}.
 */
final class StageRdds {
    private final JavaSparkContext context;
    private final TaskListener listener;
    private final List<StageOutput> outputs = new ArrayList<>();

    private record StageOutput(Stage stage, ShufflePartitions partitions, JavaRDD<ShuffleRecord> shuffled) {
        JavaRDD<ShuffleRecord> range(int first, int count) {
            return JavaRDD.fromRDD(
                    PartitionPruningRDD.create(
                            shuffled.rdd(), (scala.Function1<Object, Object> & Serializable) shufflePartition ->
                                    (int) shufflePartition >= first && (int) shufflePartition < first + count),
                    shuffled.classTag());
        }
    }

    StageRdds(JavaSparkContext context, TaskListener listener) {
        this.listener = listener;
        this.context = context;
    }

    /** Adds a stage, after those that write its input. Returns an empty RDD, on which any action runs the stage. */
    JavaRDD<?> add(Stage stage, List<TaskSpec> tasks, StageTask stageTask) {
        JavaRDD<TaskItem> taskSpecs = taskSpecs(stage, tasks);
        JavaRDD<Tuple2<Integer, ShuffleRecord>> blocks = inputs(stage.source().reads()).stream()
                .reduce((first, second) -> first.zipPartitions(second, StageRdds::chain))
                .map(incoming -> taskSpecs.zipPartitions(incoming, stageTask))
                .orElseGet(() ->
                        taskSpecs.mapPartitions(taskSpec -> stageTask.call(taskSpec, Collections.emptyIterator())));
        blocks.setName(stage.label().span().toString());
        ShufflePartitions partitions = stageTask.partitions();
        if (partitions.count() == 0) {
            return blocks;
        }
        // An Integer key hashes to itself, so it is the partition's number. One extra partition stays empty, for the
        // result.
        StageOutput output = new StageOutput(
                stage,
                partitions,
                JavaPairRDD.fromJavaRDD(blocks)
                        .partitionBy(new HashPartitioner(partitions.count() + 1))
                        .values());
        outputs.add(output);
        return output.range(partitions.count(), 1);
    }

    /**
     * The blocks of a broadcast or a DUMP, in chunks small enough for the client. Unfinished stages are left out, since
     * Spark would run them again.
     */
    List<JavaRDD<ShuffleRecord>> chunks(Exchange exchange, Predicate<Stage> hasEnded) {
        List<JavaRDD<ShuffleRecord>> chunks = new ArrayList<>();
        for (StageOutput output : outputs) {
            if (output.stage().writes().contains(exchange) && hasEnded.test(output.stage())) {
                ShufflePartitions.PartitionRange range = output.partitions().range(exchange);
                IntStream.range(0, range.count()).forEach(i -> chunks.add(output.range(range.first() + i, 1)));
            }
        }
        return chunks;
    }

    /** Frees the executors' disks now, and not at some later garbage collection. */
    void clean() {
        outputs.forEach(output -> output.shuffled().rdd().cleanShuffleDependencies(false));
    }

    private List<JavaRDD<ShuffleRecord>> inputs(List<Exchange> reads) {
        List<JavaRDD<ShuffleRecord>> inputs = new ArrayList<>();
        for (StageOutput output : outputs) {
            output.stage().writes().stream()
                    .filter(reads::contains)
                    .findFirst()
                    .map(output.partitions()::range)
                    .ifPresent(range -> inputs.add(output.range(range.first(), range.count())));
        }
        return inputs;
    }

    private JavaRDD<TaskItem> taskSpecs(Stage stage, List<TaskSpec> tasks) {
        List<TaskItem> items = tasks.stream().map(TaskItem::new).toList();
        JavaRDD<TaskItem> rdd = PlacedRdd.of(
                context,
                items,
                tasks.stream()
                        .map(task -> context.isLocal() ? List.<String>of() : task.hosts())
                        .toList());
        listener.follow(stage.id(), rdd.id(), items);
        return rdd;
    }

    private static Iterator<ShuffleRecord> chain(Iterator<ShuffleRecord> first, Iterator<ShuffleRecord> second) {
        return new Iterator<>() {
            private Iterator<ShuffleRecord> current = first;

            @Override
            public boolean hasNext() {
                if (!current.hasNext()) {
                    current = second;
                }
                return current.hasNext();
            }

            @Override
            public ShuffleRecord next() {
                return (hasNext() ? current : second).next();
            }
        };
    }
}
