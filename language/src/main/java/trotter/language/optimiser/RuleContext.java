package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.GroupLimit;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Stream;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;

/** Tells a rule which nodes have several readers and how large the input is, and records what the rule did for {@link Provenance}. */
final class RuleContext {
    /** The run report names no statements further away, and a long script stays quick. */
    private static final int MOST_MERGED = 200;

    private final Set<Plan> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Plan, List<Plan>> variants = new IdentityHashMap<>();

    /** The key is a label because later rules copy the surviving node, and every copy keeps its label. */
    private final Map<Label, List<Plan>> merged = new IdentityHashMap<>();

    private final Set<Object> marked = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The statements whose rows reach a STREAM in the order in which they were made. */
    private final Set<Label> streamed = Collections.newSetFromMap(new IdentityHashMap<>());

    /** For the nodes that the pass has made, the ones that they replace. */
    private final Map<Plan, Plan> before = new IdentityHashMap<>();

    /** The nodes and sinks that read each node, and what is read of it, as they were when the pass began. */
    private final Map<Plan, List<Object>> readers = new IdentityHashMap<>();

    private @Nullable Map<Plan, RequiredColumns> required;
    private Query query = new Query(List.of());
    private @Nullable Statistics statistics;

    void setLarge(Statistics statistics) {
        this.statistics = statistics;
    }

    /** Whether the input is known to be large. Then only ORDER, row-by-row steps and a replicated join keep an order. */
    boolean isLarge() {
        return statistics != null;
    }

    /** Only for large input. */
    Statistics statistics() {
        return Objects.requireNonNull(statistics);
    }

    /** Finds the shared nodes of the query that is about to be rewritten. */
    void startPass(Query query) {
        this.query = query;
        required = null;
        before.clear();
        readers.clear();
        shared.clear();
        query.sinks().forEach(sink -> add(readers, sink.input(), sink));
        List<Plan> nodes = query.nodes();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Plan node = nodes.get(i);
            node.inputs().forEach(input -> add(readers, input, node));
            if (node instanceof Stream
                    || ((isRowByRow(node) || node instanceof Limit) && streamed.contains(node.label()))) {
                node.inputs().forEach(input -> streamed.add(input.label()));
            }
        }
        readers.forEach((plan, all) -> {
            if (all.size() > 1) {
                shared.add(plan);
            }
        });
    }

    /** Whether a step passes rows on as they come, and so keeps their order. */
    static boolean isRowByRow(Plan step) {
        return step instanceof Filter
                || step instanceof Project
                || step instanceof Unnest
                || step instanceof Union
                || step instanceof GroupLimit
                || (step instanceof Join join && join.replicated());
    }

    /** Whether a node has several readers. If so, merging it into one of them would do its work twice. */
    boolean isShared(Plan plan) {
        return shared.contains(plan);
    }

    /**
     * Whether the rows of a group or join may be brought together in another way. A command is promised that the rows of a key
     * stay together, and a user's partitioner that it sees the script's keys.
     */
    boolean mayRegroup(Plan plan, Distribution distribution) {
        return isLarge() && !isShared(plan) && distribution.partitioner() == null && !streamed.contains(plan.label());
    }

    /** Marks a condition or a statement, for a rewrite whose result would match it again. False if it was marked before. */
    boolean isFirstTime(Object conditionOrLabel) {
        return marked.add(conditionOrLabel);
    }

    /** The node that stood in this one's place when the pass began. Its readers have not been rewritten. */
    Plan asBefore(Plan plan) {
        return before.getOrDefault(plan, plan);
    }

    /** The one node that read another when the pass began, if there was just one. */
    @Nullable
    Plan onlyReader(Plan plan) {
        return !isShared(plan) && !readers(plan).isEmpty() && readers(plan).get(0) instanceof Plan reader
                ? reader
                : null;
    }

    /** The nodes and sinks that read a node when the pass began. */
    List<Object> readers(Plan plan) {
        return readers.getOrDefault(plan, List.of());
    }

    /** What later steps read of a node. */
    RequiredColumns required(Plan plan) {
        if (required == null) {
            required = Optimiser.requiredColumns(query);
        }
        return required.getOrDefault(asBefore(plan), RequiredColumns.WHOLE);
    }

    /** Records that a rule has given a node another reader. */
    void share(Plan plan) {
        shared.add(plan);
    }

    /** Records that the readers of one node now read another. */
    void replace(Plan old, Plan replacement) {
        if (old != replacement) {
            before.putIfAbsent(replacement, asBefore(old));
        }
        if (isShared(old)) {
            share(replacement);
        }
    }

    /** Records that a new node also does the work of its former input, and returns the new node. */
    Plan merge(Plan input, Plan into) {
        add(merged, into.label(), input);
        return into;
    }

    /** Records that a new node is a cheaper form of an old one and counts as its rows, and returns the new node. */
    Plan variant(Plan old, Plan variant) {
        add(variants, old, variant);
        return variant;
    }

    List<Plan> variantsOf(Plan plan) {
        return variants.getOrDefault(plan, List.of());
    }

    /** The statements that were merged into a node, directly or by way of one another. */
    List<Label> mergedInto(Plan plan) {
        List<Label> labels = new ArrayList<>(List.of(plan.label()));
        Set<Label> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(plan.label());
        for (int i = 0; i < labels.size() && labels.size() < MOST_MERGED; i++) {
            for (Plan input : merged.getOrDefault(labels.get(i), List.of())) {
                // A statement may have several nodes, and projections merge only with projections.
                if ((input instanceof Project) == (plan instanceof Project) && seen.add(input.label())) {
                    labels.add(input.label());
                }
            }
        }
        labels.remove(0);
        return labels;
    }

    private static <K, V> void add(Map<K, List<V>> lists, K key, V value) {
        lists.putIfAbsent(key, new ArrayList<>());
        Objects.requireNonNull(lists.get(key)).add(value);
    }
}
