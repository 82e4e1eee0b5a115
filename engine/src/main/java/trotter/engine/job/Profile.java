package trotter.engine.job;

import java.util.List;
import trotter.engine.stage.PlanNode;
import trotter.engine.stage.StepCounts;
import trotter.language.plan.Label;

/**
 * Where a job's rows and time went.
 *
 * @param work each source and step of the stages that ran
 * @param relations each node of the optimised plan, after its inputs
 */
public record Profile(List<Work> work, List<Relation> relations) {
    public static final Profile EMPTY = new Profile(List.of(), List.of());

    /** One step, summed over its tasks, and the statement that it was planned for. */
    public record Work(Label label, StepCounts counts) {}

    /** @param whole false if a LIMIT or a failure stopped it or a join filtered it, so that it may have more rows than were counted */
    public record Relation(PlanNode node, long rows, boolean whole) {}
}
