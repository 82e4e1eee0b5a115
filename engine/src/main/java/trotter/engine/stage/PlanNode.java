package trotter.engine.stage;

import java.io.Serializable;
import java.util.List;
import trotter.language.optimiser.Provenance;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;

/**
 * A node of the optimised plan, as plain data, and where its rows come out.
 *
 * @param inputs positions among the plan's nodes
 * @param reduced whether it does less than the script says: a LOAD that may skip rows, or a GROUP that builds no bag
 * @param filtered whether a later join's keys may have dropped some of its rows
 */
public record PlanNode(
        Class<? extends Plan> kind,
        Label label,
        List<Integer> inputs,
        Provenance provenance,
        boolean reduced,
        boolean filtered,
        List<StagePlan.Place> ends)
        implements Serializable {}
