package trotter.language.optimiser;

import java.util.Map;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;

/**
 * An optimised query, and what it kept of the original.
 *
 * @param equivalents by identity, the node that has exactly the rows of an original one; none does where the optimiser
 *     merged that with a later node or moved one past it
 */
public record OptimisedQuery(Query query, Map<Plan, Plan> equivalents) {}
