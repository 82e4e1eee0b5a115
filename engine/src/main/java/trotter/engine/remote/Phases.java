package trotter.engine.remote;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import trotter.engine.job.ClusterJob;
import trotter.engine.operator.ScanSplits;
import trotter.engine.stage.Stage;
import trotter.engine.stage.TaskCounts;
import trotter.language.plan.Label;

/** Adds up the reports of some stages, as one phase of a MapReduce job. */
public final class Phases {
    private Phases() {}

    public static ClusterJob.Phase of(
            RemoteJob job, List<Stage> stages, int tasks, LongSummaryStatistics milliseconds) {
        long rowsIn = 0;
        long rowsOut = 0;
        Set<Label> statements = new HashSet<>();
        Set<Integer> loads = new HashSet<>();
        Set<Integer> sinks = new HashSet<>();
        Map<String, Map<String, Long>> counters = new HashMap<>();
        for (Stage stage : stages) {
            statements.add(stage.label());
            stage.steps().forEach(step -> statements.add(step.label()));
            if (stage.readsInput() && stage.source() instanceof ScanSplits scan) {
                loads.add(scan.load().id());
            }
            sinks.addAll(job.sinksEndingIn(stage));
            for (TaskReport report : job.reportsOf(stage)) {
                TaskCounts counts = report.counts();
                if (counts != null) {
                    rowsIn += counts.sourceRows();
                    rowsOut += lastSteps(stage)
                            .mapToLong(step -> counts.at(step).rowsIn())
                            .sum();
                }
                report.output()
                        .counters()
                        .forEach((group, values) -> values.forEach(
                                (name, value) -> counters.computeIfAbsent(group, absent -> new HashMap<>())
                                        .merge(name, value, Long::sum)));
            }
        }
        return new ClusterJob.Phase(tasks, milliseconds, rowsIn, rowsOut, statements, loads, sinks, counters);
    }

    /** The positions of the steps that feed no other, and so write to a sink or an exchange. */
    private static IntStream lastSteps(Stage stage) {
        return IntStream.range(0, stage.steps().size())
                .filter(position -> stage.steps().stream().noneMatch(step -> step.input() == position));
    }
}
