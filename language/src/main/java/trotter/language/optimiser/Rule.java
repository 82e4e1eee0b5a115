package trotter.language.optimiser;

import java.util.Optional;
import trotter.language.plan.Plan;

/**
 * One rewrite of one shape of plan. {@link Optimiser} walks the plan and offers each node to each rule. A rule that
 * merges a node into another, or rebuilds an input, records that in the {@link RuleContext} for the run report.
 */
interface Rule {
    /** As given to {@code -optimizer_off}: the name of Apache Pig's nearest rule, where it has one. */
    String name();

    Optional<Plan> rewrite(Plan plan, RuleContext context);
}
