package trotter.spark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.util.DoubleAccumulator;
import scala.Tuple4;

/** Follows a job's attempts from the driver: how far each task has got, and which attempts Spark has excused. */
final class TaskListener extends SparkListener {
    private final DoubleAccumulator progress;
    private final Map<Integer, StageTasks> byStage = new HashMap<>();
    private final Map<List<Integer>, StageTasks> bySparkStageAttempt = new HashMap<>();
    private final Map<Long, Attempt> running = new HashMap<>();

    private record StageTasks(int rdd, List<TaskItem> items, Map<Integer, Double> fractions) {}

    private record Attempt(StageTasks stage, int task) {}

    /** @param progress holds each attempt's fraction, which comes with its executor's heartbeats */
    TaskListener(DoubleAccumulator progress) {
        this.progress = progress;
    }

    /** @param rdd the id of the RDD that holds the items */
    synchronized void follow(int stage, int rdd, List<TaskItem> items) {
        byStage.put(stage, new StageTasks(rdd, items, new HashMap<>()));
    }

    /** How much of a stage is done, from 0 to 1. */
    synchronized double fraction(int stage) {
        StageTasks tasks = byStage.get(stage);
        return tasks == null
                ? 0
                : tasks.fractions.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum()
                        / Math.max(1, tasks.items.size());
    }

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
        for (Object rdd : elements(call(event.stageInfo(), "rddInfos"))) {
            for (StageTasks tasks : byStage.values()) {
                if (tasks.rdd == ((RDDInfo) rdd).id()) {
                    // Spark counts afresh when it runs a lost stage again.
                    tasks.items.forEach(TaskItem::reset);
                    bySparkStageAttempt.values().removeIf(earlier -> earlier.rdd == tasks.rdd);
                    running.values().removeIf(earlier -> earlier.stage.rdd == tasks.rdd);
                    bySparkStageAttempt.put(
                            List.of(
                                    event.stageInfo().stageId(),
                                    event.stageInfo().attemptNumber()),
                            tasks);
                }
            }
        }
    }

    @Override
    public synchronized void onTaskStart(SparkListenerTaskStart event) {
        StageTasks tasks = bySparkStageAttempt.get(List.of(event.stageId(), event.stageAttemptId()));
        if (tasks != null) {
            running.put(
                    event.taskInfo().taskId(),
                    new Attempt(tasks, event.taskInfo().partitionId()));
        }
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
        Attempt attempt = running.remove(event.taskInfo().taskId());
        if (attempt == null) {
            return;
        }
        if (!(event.reason() instanceof TaskFailedReason reason)) {
            attempt.stage.fractions.put(attempt.task, 1.0);
        } else if (!reason.countTowardsTaskFailures()) {
            attempt.stage.items.get(attempt.task).excuse();
        }
    }

    @Override
    public synchronized void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate event) {
        for (Object element : elements(call(event, "accumUpdates"))) {
            Tuple4<?, ?, ?, ?> update = (Tuple4<?, ?, ?, ?>) element;
            Attempt attempt = running.get((Long) update._1());
            for (Object each : elements(update._4())) {
                if (attempt != null && each instanceof AccumulableInfo info && info.id() == progress.id()) {
                    attempt.stage.fractions.merge(
                            attempt.task, (Double) info.update().get(), Math::max);
                }
            }
        }
    }

    /** A method that returns a Scala sequence is called by reflection, because its type depends on Scala's version. */
    private static Object call(Object target, String method) {
        try {
            return target.getClass().getMethod(method).invoke(target);
        } catch (ReflectiveOperationException absent) {
            throw new LinkageError(method, absent);
        }
    }

    private static List<Object> elements(Object sequence) {
        List<Object> elements = new ArrayList<>();
        scala.collection.Iterator<?> each = ((scala.collection.Iterable<?>) sequence).iterator();
        while (each.hasNext()) {
            elements.add(each.next());
        }
        return elements;
    }
}
