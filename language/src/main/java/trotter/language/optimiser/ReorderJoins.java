package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.plan.Distribution;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Rank;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Stream;

/** Joins the inputs of inner joins in the order that is estimated to cost least. It is for large input only. */
final class ReorderJoins {
    static final String NAME = "ReorderJoins";

    private final Query query;
    private final RuleContext context;

    /** The nodes of which a sink, a LIMIT or a user's code could show the order or the part files. */
    private final Set<Plan> shown = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The joins of regions that keep their order. */
    private final Set<Plan> searched = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Map<Plan, Plan> done = new IdentityHashMap<>();
    private @Nullable Map<Plan, RequiredColumns> required;

    private ReorderJoins(Query query, RuleContext context) {
        this.query = query;
        this.context = context;
        query.sinks().forEach(sink -> shown.add(sink.input()));
        List<Plan> nodes = query.nodes();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (showsOrder(nodes.get(i))) {
                shown.addAll(nodes.get(i).inputs());
            }
        }
    }

    /** What becomes of each node. Those inside a reordered region are left out, as no new node has their rows. */
    static Map<Plan, Plan> rewrite(Query query, RuleContext context) {
        ReorderJoins pass = new ReorderJoins(query, context);
        query.sinks().forEach(sink -> pass.rewrite(sink.input()));
        return pass.done;
    }

    private boolean showsOrder(Plan reader) {
        return reader instanceof Limit
                || reader instanceof Stream
                || (reader instanceof Rank rank && rank.keys().isEmpty())
                || (RuleContext.isRowByRow(reader)
                        && (shown.contains(reader) || !Effects.arePure(reader.expressions())));
    }

    private Plan rewrite(Plan plan) {
        Plan result = done.get(plan);
        if (result == null) {
            // A projection above the last join stays where it is. A filter there may move down.
            Join top = plan instanceof Project ? null : JoinFlattener.topJoin(plan, context::isShared);
            result = top == null || searched.contains(top) || isPinned(top) ? null : reordered(plan, top);
            if (result == null) {
                List<Plan> inputs = new ArrayList<>();
                for (Plan input : plan.inputs()) {
                    inputs.add(rewrite(input));
                }
                result = Optimiser.withInputs(plan, inputs);
            }
            done.put(plan, result);
        }
        return result;
    }

    /** A replicated join keeps the order of its first side, and PARALLEL deals a join's rows to part files by its keys. */
    private boolean isPinned(Join join) {
        return shown.contains(join) && (join.replicated() || join.distribution().parallel() > 0);
    }

    private @Nullable Plan reordered(Plan root, Join top) {
        JoinRegion region = JoinFlattener.flatten(root, context::isShared);
        Statistics statistics = context.statistics();
        // Where a size is not known, the script's order and hints are all there is to go by.
        if (region == null
                || region.leaves.size() < 3
                || !region.leaves.stream().allMatch(leaf -> statistics.isBounded(leaf.plan()))) {
            return null;
        }
        if (required == null) {
            required = Optimiser.requiredColumns(query);
        }
        RequiredColumns read = Objects.requireNonNull(required.get(root));
        BitSet wanted = new BitSet();
        for (int i = 0; i < region.result.size(); i++) {
            if (read.includes(i)) {
                wanted.or(JoinRegion.columnsOf(region.result.get(i)));
            }
        }
        JoinSearch.Tree tree = new JoinSearch(region, wanted, statistics).search();
        if (tree == null) {
            searched.addAll(region.joins);
            return null;
        }
        region.leaves.replaceAll(leaf -> new JoinRegion.Leaf(rewrite(leaf.plan()), leaf.columns()));
        int parallel = region.joins.stream()
                .mapToInt(join -> join.distribution().parallel())
                .max()
                .orElse(0);
        Distribution widest = new Distribution(parallel, null);
        return new JoinRebuilder(region, wanted, widest)
                .rebuild(tree, root, read, shown.contains(top) ? top.distribution() : widest);
    }
}
