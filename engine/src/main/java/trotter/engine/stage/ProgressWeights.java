package trotter.engine.stage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.io.Split;
import trotter.engine.operator.FinalAggregation;
import trotter.engine.operator.ScanSplits;

/** Guesses how a job's work is shared among its stages, so that its progress tells the time left. */
public final class ProgressWeights {
    /** After a partial aggregation, the stage that merges its results is taken to have this many times less work. */
    private static final int FOLDING = 8;

    private ProgressWeights() {}

    /** Each stage's work by its id, in bytes of uncompressed input. */
    public static Map<Integer, Long> of(List<Stage> stages) {
        Map<Integer, Long> work = new HashMap<>();
        for (Stage stage : stages) {
            if (stage.source() instanceof ScanSplits scan) {
                work.put(
                        stage.id(),
                        scan.splits().stream().mapToLong(Split::expandedBytes).sum());
                continue;
            }
            // The planner's sizes allow for the worst case, so cap them at the work of the stages before.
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
