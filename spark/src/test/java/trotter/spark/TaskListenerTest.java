package trotter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.DoubleAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import trotter.engine.remote.TaskSpec;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class TaskListenerTest {
    private JavaSparkContext context;
    private DoubleAccumulator progress;
    private TaskListener listener;
    private JavaRDD<TaskItem> rdd;

    @BeforeEach
    void start() {
        context = new JavaSparkContext(new SparkConf()
                .setMaster("local[1,2]")
                .setAppName("test")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.executor.heartbeatInterval", "1s"));
        progress = context.sc().doubleAccumulator();
        listener = new TaskListener(progress);
        context.sc().addSparkListener(listener);
        List<TaskItem> items = List.of(new TaskItem(new TaskSpec(7, Set.of(), 0, 0, 1, List.of())));
        rdd = PlacedRdd.of(context, items, List.of(List.of()));
        listener.follow(7, rdd.id(), items);
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void anAttemptThatSparkExcusesIsNoFailure() {
        List<Integer> failures = rdd.map(item -> {
                    int attempt = TaskContext.get().attemptNumber();
                    if (attempt < 3) {
                        throw new TaskKilledException("preempted");
                    } else if (attempt == 3) {
                        // The driver's listeners hear of an attempt's end a moment later than its scheduler.
                        org.apache.spark.SparkContext.getOrCreate()
                                .listenerBus()
                                .waitUntilEmpty(60_000);
                        throw new IOException("a real failure");
                    }
                    return item.failuresBefore(attempt);
                })
                .collect();
        assertThat(failures).containsExactly(1);
    }

    @Test
    void aRunningAttemptReportsItsFraction() throws InterruptedException {
        DoubleAccumulator sent = progress;
        JavaFutureAction<Void> action = rdd.foreachAsync(item -> {
            sent.add(0.25);
            while (!TaskContext.get().isInterrupted()) {
                Thread.sleep(20);
            }
        });
        while (listener.fraction(7) == 0) {
            Thread.sleep(20);
        }
        assertThat(listener.fraction(7)).isEqualTo(0.25);
        action.cancel(true);
    }
}
