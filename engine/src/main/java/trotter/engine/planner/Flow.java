package trotter.engine.planner;

import java.util.List;
import trotter.engine.stage.StagePlan;

/**
 * The steps that produce a relation's rows, to which later steps are attached. There are several after a UNION or an
 * adaptive join.
 *
 * @param shuffled whether Apache Pig would have these rows in a reducer
 */
record Flow(List<End> ends, boolean shuffled) {
    /** The output of a step of a stage that is still being built. */
    record End(MutableStage stage, int step) {}

    int tasks() {
        return ends.stream().mapToInt(end -> end.stage().tasks).sum();
    }

    List<StagePlan.Place> places() {
        return ends.stream()
                .map(end -> new StagePlan.Place(end.stage().id, end.step()))
                .toList();
    }

    Flow asShuffled() {
        return new Flow(ends, true);
    }
}
