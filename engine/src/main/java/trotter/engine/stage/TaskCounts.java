package trotter.engine.stage;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What one task of a stage did, or several together.
 *
 * @param files the names and sizes of the files that one task wrote, by sink id; {@link #plus} drops them
 */
public record TaskCounts(StepCounts source, List<StepCounts> steps, Map<Integer, Map<String, Long>> files)
        implements Serializable {
    /** @param step a position among the stage's steps, or {@link Step#SOURCE} */
    public StepCounts at(int step) {
        return step == Step.SOURCE ? source : steps.get(step);
    }

    public long sourceRows() {
        return source.rowsOut();
    }

    public TaskCounts plus(TaskCounts other) {
        List<StepCounts> sums = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            sums.add(steps.get(step).plus(other.steps.get(step)));
        }
        return new TaskCounts(source.plus(other.source), sums, Map.of());
    }
}
