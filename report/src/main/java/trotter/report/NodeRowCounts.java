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
import trotter.language.plan.Window;
import trotter.report.model.CountedRows;

/**
 * The number of rows of each node of the unoptimised plan. It comes from the nodes that ran in its place, as their
 * {@code Provenance} says, or from a neighbour that must have as many rows. Otherwise it is unknown.
 */
final class NodeRowCounts {
    /**
     * Maps each node to itself or, if it gives one row for each input row, to the nearest earlier node that does not.
     */
    private final Map<Plan, Plan> countSources = new IdentityHashMap<>();

    private final Map<Plan, CountedRows> counts = new IdentityHashMap<>();

    NodeRowCounts(ScriptGraph graph, Profile profile) {
        graph.plans.forEach(plan -> countSources.put(
                plan, keepsCount(plan.getClass()) ? countSource(plan.inputs().get(0)) : plan));
        for (Profile.Relation relation : profile.relations()) {
            for (int original : relation.node().provenance().originals()) {
                add(graph.plans.get(original), rowsOf(relation));
            }
        }
        for (Plan plan : graph.plans) {
            if (plan instanceof Union) {
                add(plan, CountedRows.sum(plan.inputs().stream().map(this::of).toList()));
            }
        }
    }

    static boolean keepsCount(Class<? extends Plan> kind) {
        return kind == Project.class || kind == Sort.class || kind == Rank.class || kind == Window.class;
    }

    private static boolean skipsRows(PlanNode node) {
        return node.kind() == Load.class && node.reduced();
    }

    private static CountedRows rowsOf(Profile.Relation relation) {
        return CountedRows.counted(relation.rows(), relation.whole() && !skipsRows(relation.node()));
    }

    CountedRows of(Plan plan) {
        return counts.getOrDefault(countSource(plan), CountedRows.UNKNOWN);
    }

    private void add(Plan plan, CountedRows rows) {
        counts.merge(countSource(plan), rows, CountedRows::or);
    }

    private Plan countSource(Plan plan) {
        return Objects.requireNonNull(countSources.get(plan));
    }
}
