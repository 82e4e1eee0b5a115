package trotter.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Profile;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.TopN;
import trotter.language.plan.Union;
import trotter.report.model.CountedRows;
import trotter.report.model.StepRows;

/**
 * The optimised plan that ran, arranged by statement. It explains the figures of statements that were moved or merged.
 */
final class ExecutedPlan {
    private final ScriptGraph graph;
    private final List<Profile.Relation> relations;
    private final Map<ScriptNode, List<Profile.Relation>> own = new HashMap<>();
    private final Map<ScriptNode, ScriptNode> ranWith = new HashMap<>();
    private final Map<ScriptNode, List<ScriptNode>> mergedIn = new HashMap<>();

    ExecutedPlan(ScriptGraph graph, Profile profile) {
        this.graph = graph;
        this.relations = profile.relations();
        Map<ScriptNode, Set<ScriptNode>> mergedInto = new HashMap<>();
        for (Profile.Relation relation : relations) {
            ScriptNode node = graph.of(relation.node().label());
            own.computeIfAbsent(node, key -> new ArrayList<>()).add(relation);
            for (Label merged : relation.node().provenance().merged()) {
                mergedInto
                        .computeIfAbsent(graph.of(merged), key -> new HashSet<>())
                        .add(node);
            }
        }
        for (ScriptNode node : graph.nodes) {
            if (mergedInto.containsKey(node) && !own.containsKey(node)) {
                // A statement with several readers may have been merged into each. The report names the nearest.
                ScriptGraph.near(node, each -> each.readers).stream()
                        .filter(mergedInto.get(node)::contains)
                        .findFirst()
                        .ifPresent(mergedWith -> {
                            ranWith.put(node, mergedWith);
                            mergedIn.computeIfAbsent(mergedWith, key -> new ArrayList<>())
                                    .add(node);
                        });
            }
        }
    }

    /** The statement that this one was merged into, or null if it ran by itself. */
    @Nullable
    ScriptNode ranWith(ScriptNode node) {
        return ranWith.get(node);
    }

    /**
     * The rows that really went into and out of a statement's nodes. They are summed, since a filter may run in several
     * places.
     */
    @Nullable
    StepRows asRun(ScriptNode node) {
        List<Profile.Relation> parts = parts(node);
        if (parts.isEmpty()) {
            return null;
        }
        List<CountedRows> in =
                parts.stream().flatMap(this::inputs).map(ExecutedPlan::rows).toList();
        StepRows counts = new StepRows(
                parts.size() == 1 ? in : List.of(CountedRows.sum(in)),
                CountedRows.sum(parts.stream().map(ExecutedPlan::rows).toList()));
        return counts.isKnown() ? counts : null;
    }

    /** @param counts the rows that the statement takes and gives as the script wrote it */
    List<String> notes(ScriptNode node, StepRows counts) {
        List<String> notes = new ArrayList<>();
        ScriptNode mergedWith = ranWith.get(node);
        if (mergedWith != null) {
            notes.add("Ran as one step with " + mergedWith.name() + ", which has the time of both.");
        } else if (mergedIn.containsKey(node)) {
            notes.add("Also did the work of " + names(mergedIn.get(node)) + ".");
        }
        List<ScriptNode> fed = parts(node).stream()
                .flatMap(this::inputs)
                .map(input -> graph.of(input.node().label()))
                .filter(input -> input != node)
                .distinct()
                .toList();
        if (node.inputs.size() == 1 && !counts.in().get(0).isKnown() && asRun(node) != null && !fed.isEmpty()) {
            notes.add("Its input as written was never made: it ran on the rows of " + names(fed) + ".");
        }
        if (!counts.out().isKnown() && (mergedWith != null || asRun(node) != null)) {
            notes.add("Its own result was never made, because a later FILTER or LIMIT ran with it or ahead of it.");
        }
        if (node.has(Group.class)
                && ownOf(node).anyMatch(relation -> relation.node().kind() == Join.class)) {
            notes.add(
                    "Later statements use only part of its result, so it ran as a join and that result was never made.");
        }
        if (isReduced(node, Group.class)) {
            notes.add("The aggregates of later statements were worked out while grouping, so their time is here.");
        }
        if (isReduced(node, Load.class)) {
            notes.add("The loader was told of a later FILTER and may have skipped rows, so the input may have more.");
        }
        return notes;
    }

    boolean skippedRows(ScriptNode node) {
        return isReduced(node, Load.class);
    }

    private boolean isReduced(ScriptNode node, Class<? extends Plan> kind) {
        return ownOf(node)
                .anyMatch(relation ->
                        relation.node().kind() == kind && relation.node().reduced());
    }

    /** The nodes that ran for a statement and can change the number of rows. Empty for GROUP, LOAD and UNION. */
    private List<Profile.Relation> parts(ScriptNode node) {
        if (node.has(Group.class) || node.has(Load.class) || node.has(Union.class)) {
            return List.of();
        }
        return ownOf(node)
                .filter(relation -> !NodeRowCounts.keepsCount(relation.node().kind())
                        && (node.has(relation.node().kind()) || relation.node().kind() == TopN.class))
                .toList();
    }

    private Stream<Profile.Relation> ownOf(ScriptNode node) {
        return own.getOrDefault(node, List.of()).stream();
    }

    private Stream<Profile.Relation> inputs(Profile.Relation relation) {
        return relation.node().inputs().stream().map(relations::get);
    }

    private static CountedRows rows(Profile.Relation relation) {
        return CountedRows.counted(relation.rows(), relation.whole());
    }

    private static String names(List<ScriptNode> nodes) {
        return nodes.stream().limit(3).map(ScriptNode::name).collect(Collectors.joining(", "))
                + (nodes.size() > 3 ? " and " + (nodes.size() - 3) + " more" : "");
    }
}
