package trotter.engine.stage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.io.Split;
import trotter.engine.operator.FinalAggregation;
import trotter.engine.operator.ScanSplits;

/** Guesses how a job's work is shared among its stages, so that its progress tells the time left. */
public final class ProgressWeights {
    /** Rows that are folded before a shuffle leave about this fraction of the work for after it. */
    private static final int FOLDING = 8;

    private ProgressWeights() {}

    /** By stage id, in bytes of plain text. */
    public static Map<Integer, Long> of(List<Stage> stages) {
        Map<Integer, Long> work = new HashMap<>();
        for (Stage stage : stages) {
            if (stage.source() instanceof ScanSplits scan) {
                work.put(
                        stage.id(),
                        scan.splits().stream().mapToLong(Split::expandedBytes).sum());
                continue;
            }
            // The planner's sizes are generous, since it must leave room for the worst case.
            long before = 0;
            for (int earlier : stage.after()) {
                before += work.getOrDefault(earlier, 0L);
            }
            boolean folded = stage.source() instanceof FinalAggregation groups
                    && groups.sides().stream().noneMatch(FinalAggregation.Side::collects);
            work.put(stage.id(), Math.min(stage.bytes(), before) / (folded ? FOLDING : 1));
        }
        return work;
    }
}
