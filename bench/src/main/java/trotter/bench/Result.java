package trotter.bench;

import java.util.List;
import java.util.Map;

/** The medians of a workload on which all runs of all engines agree. An engine that cannot run it has none. */
record Result(String workload, long rows, Map<Engine, Cost> costs) {
    /** Wall time and peak resident memory. */
    record Cost(double seconds, double megabytes) {
        static Cost median(List<Cost> runs) {
            return new Cost(
                    middle(runs.stream().mapToDouble(Cost::seconds).sorted().toArray()),
                    middle(runs.stream().mapToDouble(Cost::megabytes).sorted().toArray()));
        }

        private static double middle(double[] sorted) {
            return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        }
    }
}
