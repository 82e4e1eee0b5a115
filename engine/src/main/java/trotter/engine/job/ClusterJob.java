package trotter.engine.job;

import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import trotter.language.plan.Label;

/**
 * One of the MapReduce jobs that ran a job's stages. Launchers such as Oozie report these by their ids.
 *
 * @param counters Hadoop's own, by group and name; empty if the job failed or Hadoop no longer knows it
 */
public record ClusterJob(String id, Phase map, Phase reduce, Map<String, Map<String, Long>> counters) {
    /**
     * What its map tasks, or its reducers, did.
     *
     * @param milliseconds how long each task took, where that is known
     * @param statements those that it ran a part of
     * @param loads the ids of the LOADs that it read
     * @param sinks the ids of the sinks that it wrote to
     * @param counters those of users' functions, by group and name
     */
    public record Phase(
            int tasks,
            LongSummaryStatistics milliseconds,
            long rowsIn,
            long rowsOut,
            Set<Label> statements,
            Set<Integer> loads,
            Set<Integer> sinks,
            Map<String, Map<String, Long>> counters) {}

    /** Hears of each, on the thread that runs the job. */
    public interface Listener {
        void started(String id);

        void ended(ClusterJob job);
    }
}
