package trotter.language.optimiser;

import java.util.Optional;
import trotter.language.plan.Plan;

/** One rewrite of one shape of plan. The optimiser owns the walk. */
interface Rule {
    /** As given to {@code -optimizer_off}: the name of Apache Pig's nearest rule, where it has one. */
    String name();

    Optional<Plan> rewrite(Plan plan, RuleContext context);
}
