package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Expressions;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;

/**
 * Gives a reader of columnar files a scan of its own, if its rows would otherwise wait for the shared scan to end. They
 * do when the same LOAD feeds the other side of a join, or a scalar that they need. Reading again costs less than
 * keeping the rows, and lets each scan have its own columns, predicates and runtime filters.
 */
final class RepeatScans {
    static final String NAME = "RepeatScans";

    /** How many steps above a LOAD are repeated with it. */
    private static final int REACH = 8;

    private final RuleContext context;

    /** The ids of the LOADs that feed each node, and each scalar. */
    private final Map<Plan, BitSet> sources = new IdentityHashMap<>();

    private final Map<Integer, Plan> scalars = new HashMap<>();

    /** The ids of the LOADs that must have ended before a node's rows can go on to the end of their stage. */
    private final Map<Plan, BitSet> awaited = new IdentityHashMap<>();

    private final Map<Plan, Plan> done = new IdentityHashMap<>();
    private int scans;

    private RepeatScans(RuleContext context) {
        this.context = context;
    }

    /** What becomes of each node. */
    static Map<Plan, Plan> rewrite(Query query, RuleContext context) {
        RepeatScans pass = new RepeatScans(context);
        List<Plan> nodes = query.nodes();
        query.sinks().forEach(sink -> pass.scalars.put(sink.id(), sink.input()));
        if (nodes.stream().anyMatch(node -> context.isShared(node) && columnarLoad(node, context) != null)) {
            pass.findAwaited(nodes);
        }
        for (Plan node : nodes) {
            List<Plan> inputs = new ArrayList<>();
            for (Plan input : node.inputs()) {
                inputs.add(pass.waits(node, inputs.size()) ? pass.copy(input) : pass.done(input));
            }
            pass.done.put(node, Optimiser.withInputs(node, inputs));
        }
        return pass.done;
    }

    private void findAwaited(List<Plan> nodes) {
        for (Plan node : nodes) {
            BitSet ids = ofScalars(node);
            node.inputs().forEach(input -> ids.or(sources.get(input)));
            if (node instanceof Load load) {
                ids.set(load.id());
            }
            sources.put(node, ids);
            awaited.put(node, new BitSet());
        }
        for (int i = nodes.size() - 1; i >= 0; i--) {
            List<Plan> inputs = nodes.get(i).inputs();
            for (int input = 0; input < inputs.size(); input++) {
                Objects.requireNonNull(awaited.get(inputs.get(input))).or(awaitedAt(nodes.get(i), input));
            }
        }
    }

    private BitSet ofScalars(Plan node) {
        BitSet ids = new BitSet();
        Expressions.scalars(node.expressions()).forEach(id -> ids.or(sources.get(scalars.get(id))));
        return ids;
    }

    private BitSet awaitedAt(Plan reader, int input) {
        BitSet ids = ofScalars(reader);
        if (reader instanceof Join || RuleContext.isRowByRow(reader)) {
            ids.or(awaited.get(reader));
        }
        for (int other = 0; reader instanceof Join && other < reader.inputs().size(); other++) {
            if (other != input) {
                ids.or(sources.get(reader.inputs().get(other)));
            }
        }
        return ids;
    }

    private boolean waits(Plan reader, int index) {
        Plan input = reader.inputs().get(index);
        Load load = awaited.isEmpty() || !context.isShared(input) ? null : columnarLoad(input, context);
        return load != null && awaitedAt(reader, index).get(load.id());
    }

    /** The LOAD from which a node's rows come through steps that cannot warn, if it is columnar. */
    static @Nullable Load columnarLoad(Plan node, RuleContext context) {
        Plan plan = node;
        for (int step = 0; step < REACH && isRepeatable(plan); step++) {
            plan = plan.inputs().get(0);
        }
        return plan instanceof Load load && context.statistics().isColumnar(load) ? load : null;
    }

    private static boolean isRepeatable(Plan plan) {
        return (plan instanceof Filter || plan instanceof Project)
                && plan.expressions().stream().allMatch(Effects::isHarmless);
    }

    private Plan done(Plan plan) {
        return Objects.requireNonNull(done.get(plan));
    }

    private Plan copy(Plan plan) {
        Plan copy = plan instanceof Load load
                ? load.withScan(++scans)
                : plan.withInputs(List.of(copy(plan.inputs().get(0))));
        done.put(copy, copy);
        return context.variant(done(plan), copy);
    }
}
