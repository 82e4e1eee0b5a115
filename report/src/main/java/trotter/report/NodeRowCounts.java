package trotter.report;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import trotter.engine.job.Profile;
import trotter.engine.stage.PlanNode;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.plan.Union;
import trotter.report.model.RowEstimate;

/**
 * How many rows each node of the script's own plan has. A count is taken only from a node that ran and is known to have
 * the same rows, so that it is what the statement means, or else is unknown.
 */
final class NodeRowCounts {
    /** For each node, the nearest at or before it that can change the number of rows. */
    private final Map<Plan, Plan> deciders = new IdentityHashMap<>();

    private final Map<Plan, RowEstimate> counts = new IdentityHashMap<>();

    NodeRowCounts(ScriptGraph graph, Profile profile) {
        graph.plans.forEach(plan -> deciders.put(
                plan, keepsCount(plan.getClass()) ? decider(plan.inputs().get(0)) : plan));
        for (Profile.Relation relation : profile.relations()) {
            for (int original : relation.node().provenance().originals()) {
                learn(graph.plans.get(original), rowsOf(relation));
            }
        }
        for (Plan plan : graph.plans) {
            if (plan instanceof Union) {
                learn(plan, RowEstimate.sum(plan.inputs().stream().map(this::of).toList()));
            }
        }
    }

    static boolean keepsCount(Class<? extends Plan> kind) {
        return kind == Project.class || kind == Sort.class || kind == Rank.class;
    }

    private static boolean skipsRows(PlanNode node) {
        return node.kind() == Load.class && node.reduced();
    }

    private static RowEstimate rowsOf(Profile.Relation relation) {
        return RowEstimate.counted(relation.rows(), relation.whole() && !skipsRows(relation.node()));
    }

    RowEstimate of(Plan plan) {
        return counts.getOrDefault(decider(plan), RowEstimate.UNKNOWN);
    }

    private void learn(Plan plan, RowEstimate rows) {
        counts.merge(decider(plan), rows, RowEstimate::or);
    }

    private Plan decider(Plan plan) {
        return Objects.requireNonNull(deciders.get(plan));
    }
}
