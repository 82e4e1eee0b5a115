package trotter.engine.planner;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Split;
import trotter.engine.operator.ScanSplits;
import trotter.language.catalog.Binding;
import trotter.language.optimiser.Effects;
import trotter.language.plan.AggregateCall;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Stream;
import trotter.language.plan.Unnest;

/**
 * Lets a job with small input use every core, and still give the bytes that one task would. A scan gets a task for each
 * few megabytes. Its rows stay in those tasks through the steps for which that cannot show, and are then put together
 * in order.
 */
final class SmallScans {
    private static final int PIECES_PER_SPLIT = 4;

    private final StageGraph graph;
    private final Sizing sizing;
    private final boolean enabled;
    private final Set<MutableStage> divided = new HashSet<>();
    private final Map<Flow.End, Flow.End> gathered = new HashMap<>();

    SmallScans(Query query, StageGraph graph, Sizing sizing) {
        this.graph = graph;
        this.sizing = sizing;
        // A LIMIT or a command can stop a scan early, and the rows after that point must not be read.
        this.enabled = sizing.small()
                && sizing.capacity().tasks() == BackendCapacity.Tasks.THREADS
                && query.nodes().stream().noneMatch(node -> node instanceof Limit || node instanceof Stream);
    }

    /** Starts a scan in several tasks, or returns null if it should have the usual number. */
    @Nullable
    Flow start(ScanSplits scan, long bytes) {
        long pieceBytes = Math.max(1, sizing.splitBytes() / PIECES_PER_SPLIT);
        if (!enabled || bytes < 2 * pieceBytes || !scan.loader().isRepeatable()) {
            return null;
        }
        List<Split> pieces = List.copyOf(scan.loader().splits(pieceBytes));
        if (pieces.size() < 2) {
            return null;
        }
        Flow flow = graph.start(
                new ScanSplits(scan.load(), scan.loader(), pieces),
                scan.load().label(),
                pieces.size(),
                false,
                bytes,
                false);
        divided.add(flow.ends().get(0).stage());
        return flow;
    }

    /** Whether a flow is that of one scan in several tasks. */
    boolean isDivided(Flow flow) {
        return flow.ends().size() == 1 && divided.contains(flow.ends().get(0).stage());
    }

    /** An input as a node needs it. */
    Flow before(Plan node, Flow input) {
        return !isDivided(input) || ignoresTasks(node) ? input : inOneTask(input, node.label());
    }

    Flow inOneTask(Flow flow, Label label) {
        if (!isDivided(flow)) {
            return flow;
        }
        Flow.End end = gathered.computeIfAbsent(
                flow.ends().get(0),
                absent -> graph.inOneTask(flow, label).ends().get(0));
        return new Flow(List.of(end), flow.shuffled());
    }

    private boolean ignoresTasks(Plan node) {
        if (!Effects.arePure(node.expressions())) {
            return false;
        } else if (node instanceof Group group) {
            // A total of doubles depends on how its terms are grouped.
            return sizing.parallel(group.distribution()) == 0
                    && group.sides().stream()
                            .flatMap(side -> side.aggregates().stream())
                            .map(AggregateCall::function)
                            .allMatch(function -> function.has(Binding.Trait.PURE)
                                    && !function.result().type().kind().isFloating());
        } else if (node instanceof Join join) {
            return sizing.parallel(join.distribution()) == 0;
        } else if (node instanceof Distinct distinct) {
            return sizing.parallel(distinct.distribution()) == 0;
        }
        return node instanceof Filter || node instanceof Project || node instanceof Unnest;
    }
}
