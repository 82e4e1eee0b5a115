package trotter.language.explain;

import java.util.Map;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;

/**
 * What the back end would decide for a query, for EXPLAIN to print.
 *
 * @param query already optimised
 * @param inputBytes by the id of each LOAD whose input exists
 * @param joinMethods for each join whose method is known, by identity
 */
public record ExecutionEstimate(Query query, Map<Integer, Long> inputBytes, Map<Plan, JoinMethod> joinMethods) {}
