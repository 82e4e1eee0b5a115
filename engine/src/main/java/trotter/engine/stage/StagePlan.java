package trotter.engine.stage;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.StoreRows;

/**
 * A job as a back end sees it.
 *
 * @param stages each after those that it waits for
 * @param scalars the broadcast that holds each scalar relation, by the id of its sink
 * @param dumps the exchange that holds each DUMP's rows, by the id of its sink
 * @param ends the steps whose rows are those of each sink
 * @param nodes the optimised plan, each node after its inputs
 */
public record StagePlan(
        List<Stage> stages,
        Map<Integer, Exchange> scalars,
        Map<Integer, Exchange> dumps,
        Map<Integer, List<Place>> ends,
        List<PlanNode> nodes)
        implements Serializable {
    /** A step of a stage. */
    public record Place(int stage, int step) implements Serializable {}

    /** After the last task, joins the part files of each output that Apache Pig would have written as one file. */
    public void joinParts(FailedSinks failures) {
        for (Stage stage : stages) {
            for (Step step : stage.steps()) {
                if (step.operation() instanceof StoreRows store && store.onePart() && store.firstPart() == 0) {
                    failures.unlessFailed(step.sinks(), store.storer()::joinParts);
                }
            }
        }
    }
}
