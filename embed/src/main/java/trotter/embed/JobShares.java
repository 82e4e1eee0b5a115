package trotter.embed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import trotter.engine.job.ClusterJob;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.session.outcome.JobReport;

/** Divides the inputs and outputs of a session's job among the MapReduce jobs that ran it. */
final class JobShares {
    /** What falls to one of them. */
    record Share(ClusterJob job, List<Load> loads, List<JobReport.Result> results) {}

    private JobShares() {}

    /** A LOAD or STORE falls to the last job that had a part in it. One that none reached falls to the very last. */
    static List<Share> divide(JobReport report, List<ClusterJob> jobs) {
        List<Share> shares = jobs.stream()
                .map(job -> new Share(job, new ArrayList<>(), new ArrayList<>()))
                .toList();
        Set<Integer> seen = new HashSet<>();
        for (JobReport.Result result : report.results()) {
            last(shares, phase -> phase.sinks().contains(result.sink().id()))
                    .results()
                    .add(result);
            for (Load load : result.loads()) {
                if (seen.add(load.id())) {
                    last(shares, phase -> phase.loads().contains(load.id()))
                            .loads()
                            .add(load);
                }
            }
        }
        return shares;
    }

    private static Share last(List<Share> shares, Predicate<ClusterJob.Phase> hadPart) {
        return shares.stream()
                .filter(share -> hadPart.test(share.job().map())
                        || hadPart.test(share.job().reduce()))
                .reduce((earlier, later) -> later)
                .orElse(shares.get(shares.size() - 1));
    }

    /** Describes a job that ran without MapReduce as a single map task. */
    static ClusterJob asOneMap(String id, JobReport report, Map<String, Map<String, Long>> counters) {
        long read = report.read().stream().mapToLong(JobReport.RowCount::rows).sum();
        long stored =
                report.stored().stream().mapToLong(JobReport.RowCount::rows).sum();
        Set<Label> statements = report.query().nodes().stream().map(Plan::label).collect(Collectors.toSet());
        return new ClusterJob(
                id,
                new ClusterJob.Phase(
                        1, new LongSummaryStatistics(), read, stored, statements, Set.of(), Set.of(), counters),
                new ClusterJob.Phase(0, new LongSummaryStatistics(), 0, 0, Set.of(), Set.of(), Set.of(), Map.of()),
                Map.of());
    }
}
