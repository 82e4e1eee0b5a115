package trotter.language.explain;

import java.util.Map;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;

/**
 * What the back end would decide for a query, for EXPLAIN to print.
 *
 * @param query already optimised
 * @param inputBytes by the id of each LOAD whose input exists
 * @param streamedSides for each join whose strategy is known, by identity: the side that is not broadcast, or else {@link #GROUPED} or {@link #SPREAD}
 */
public record ExecutionEstimate(Query query, Map<Integer, Long> inputBytes, Map<Plan, Integer> streamedSides) {
    /** All sides are shuffled by key. */
    public static final int GROUPED = -1;

    /** Both sides are shuffled, and the first one's most common keys are spread over several partitions. */
    public static final int SPREAD = -2;
}
