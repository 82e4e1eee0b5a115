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
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.TaskSpec;
import trotter.engine.stage.Stage;

/** A job's stages as RDDs. Each ends in one shuffle, from which its readers take their own slots. */
final class StageRdds {
    private final JavaSparkContext context;
    private final List<Written> written = new ArrayList<>();

    private record Written(Stage stage, ShufflePartitions slots, JavaRDD<ShuffleRecord> shuffled) {
        JavaRDD<ShuffleRecord> range(int first, int count) {
            return JavaRDD.fromRDD(
                    PartitionPruningRDD.create(shuffled.rdd(), (scala.Function1<Object, Object> & Serializable)
                            slot -> (int) slot >= first && (int) slot < first + count),
                    shuffled.classTag());
        }
    }

    StageRdds(JavaSparkContext context) {
        this.context = context;
    }

    /** Adds a stage whose writers are there, and gives an RDD with no rows that Spark must run the stage to find. */
    JavaRDD<?> add(Stage stage, List<TaskSpec> tasks, StageTask work) {
        JavaRDD<byte[]> assignments = assignments(tasks);
        JavaRDD<Tuple2<Integer, ShuffleRecord>> blocks = inputs(stage.source().reads()).stream()
                .reduce((first, second) -> first.zipPartitions(second, StageRdds::chain))
                .map(incoming -> assignments.zipPartitions(incoming, work))
                .orElseGet(() ->
                        assignments.mapPartitions(assignment -> work.call(assignment, Collections.emptyIterator())));
        blocks.setName(stage.label().span().toString());
        ShufflePartitions slots = work.slots();
        if (slots.count() == 0) {
            return blocks;
        }
        // A slot's number is its own hash. The one after the last stays empty.
        Written output = new Written(
                stage,
                slots,
                JavaPairRDD.fromJavaRDD(blocks)
                        .partitionBy(new HashPartitioner(slots.count() + 1))
                        .values());
        written.add(output);
        return output.range(slots.count(), 1);
    }

    /** The blocks of a broadcast or a DUMP, in lots that the client can hold. To ask a failed stage would run it again. */
    List<JavaRDD<ShuffleRecord>> lots(Exchange exchange, Predicate<Stage> hasEnded) {
        List<JavaRDD<ShuffleRecord>> lots = new ArrayList<>();
        for (Written output : written) {
            if (output.stage().writes().contains(exchange) && hasEnded.test(output.stage())) {
                ShufflePartitions.Range range = output.slots().range(exchange);
                IntStream.range(0, range.count()).forEach(i -> lots.add(output.range(range.first() + i, 1)));
            }
        }
        return lots;
    }

    /** Frees the executors' disks now, and not at some later garbage collection. */
    void clean() {
        written.forEach(output -> output.shuffled().rdd().cleanShuffleDependencies(false));
    }

    private List<JavaRDD<ShuffleRecord>> inputs(List<Exchange> reads) {
        List<JavaRDD<ShuffleRecord>> inputs = new ArrayList<>();
        for (Written output : written) {
            output.stage().writes().stream()
                    .filter(reads::contains)
                    .findFirst()
                    .map(output.slots()::range)
                    .ifPresent(range -> inputs.add(output.range(range.first(), range.count())));
        }
        return inputs;
    }

    private JavaRDD<byte[]> assignments(List<TaskSpec> tasks) {
        List<Tuple2<byte[], Seq<String>>> placed = tasks.stream()
                .map(task -> new Tuple2<byte[], Seq<String>>(
                        JobSerializer.pack(task),
                        CollectionConverters.asScala(context.isLocal() ? List.<String>of() : task.hosts())
                                .toList()))
                .toList();
        ClassTag<byte[]> bytes = ClassTag.apply(byte[].class);
        return JavaRDD.fromRDD(
                context.sc().makeRDD(CollectionConverters.asScala(placed).toList(), bytes), bytes);
    }

    private static Iterator<ShuffleRecord> chain(Iterator<ShuffleRecord> first, Iterator<ShuffleRecord> second) {
        return CollectionConverters.asJava(
                CollectionConverters.asScala(first).<ShuffleRecord>concat(() -> CollectionConverters.asScala(second)));
    }
}
