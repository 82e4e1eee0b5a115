package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import trotter.engine.job.ClusterJob;
import trotter.engine.remote.Phases;
import trotter.engine.remote.RemoteJob;

/** Describes a MapReduce job that has ended. That takes three more calls to the cluster, so only a listener causes it. */
final class JobStatistics {
    private JobStatistics() {}

    static ClusterJob of(Job job, StageGroup group, RemoteJob remote) throws InterruptedException {
        Map<String, Map<String, Long>> counters = new HashMap<>();
        LongSummaryStatistics mapTimes = new LongSummaryStatistics();
        LongSummaryStatistics reduceTimes = new LongSummaryStatistics();
        if (group.stages().stream().allMatch(stage -> remote.hasEnded(stage) && remote.isWanted(stage))) {
            try {
                for (CounterGroup counted : Objects.requireNonNullElseGet(job.getCounters(), Counters::new)) {
                    for (Counter counter : counted) {
                        counters.computeIfAbsent(counted.getName(), absent -> new HashMap<>())
                                .put(counter.getName(), counter.getValue());
                    }
                }
                mapTimes = times(job, TaskType.MAP);
                reduceTimes = times(job, TaskType.REDUCE);
            } catch (IOException forgotten) {
                // Without a history server nobody may be left to ask, and the job's result does not depend on this.
            }
        }
        return new ClusterJob(
                job.getJobID().toString(),
                Phases.of(remote, group.mapStages(), job.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 0), mapTimes),
                Phases.of(remote, group.reduceStages(), job.getNumReduceTasks(), reduceTimes),
                counters);
    }

    private static LongSummaryStatistics times(Job job, TaskType type) throws IOException, InterruptedException {
        return Arrays.stream(job.getTaskReports(type))
                .mapToLong(task -> task.getFinishTime() - task.getStartTime())
                .summaryStatistics();
    }
}
