package trotter.language.optimiser;

import java.util.Map;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;

/** @param provenance has an entry for each node of the query, by identity */
public record OptimisedQuery(Query query, Map<Plan, Provenance> provenance) {}
