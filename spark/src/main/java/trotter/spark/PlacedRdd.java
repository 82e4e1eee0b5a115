package trotter.spark;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.collection.immutable.List$;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Makes an RDD that has one item in each partition, and that prefers certain hosts for each. */
final class PlacedRdd {
    private PlacedRdd() {}

    /** Java's API lacks {@code makeRDD}. It is called by reflection, because its signature depends on Scala's version. */
    @SuppressWarnings("unchecked")
    static JavaRDD<TaskItem> of(JavaSparkContext context, List<TaskItem> items, List<List<String>> hosts) {
        Method makeRdd = Arrays.stream(SparkContext.class.getMethods())
                .filter(method -> method.getName().equals("makeRDD") && method.getParameterCount() == 2)
                .findFirst()
                .orElseThrow();
        Object placed = scalaList(IntStream.range(0, items.size())
                .mapToObj(i -> new Tuple2<>(items.get(i), scalaList(hosts.get(i))))
                .toList());
        ClassTag<TaskItem> tag = ClassTag$.MODULE$.apply(TaskItem.class);
        try {
            return JavaRDD.fromRDD((RDD<TaskItem>) makeRdd.invoke(context.sc(), placed, tag), tag);
        } catch (ReflectiveOperationException stopped) {
            throw new IllegalStateException(stopped.getCause());
        }
    }

    /** Scala 2.12 and 2.13 have no converter in common. */
    private static <T> scala.collection.immutable.List<T> scalaList(List<T> items) {
        scala.collection.immutable.List<T> list = List$.MODULE$.empty();
        for (int i = items.size() - 1; i >= 0; i--) {
            list = list.$colon$colon(items.get(i));
        }
        return list;
    }
}
