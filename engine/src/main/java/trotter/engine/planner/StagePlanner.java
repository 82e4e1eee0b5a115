package trotter.engine.planner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import trotter.engine.estimate.Estimates;
import trotter.engine.estimate.JobInputs;
import trotter.engine.io.Storer;
import trotter.engine.job.Job;
import trotter.engine.operator.AssertRows;
import trotter.engine.operator.FilterRows;
import trotter.engine.operator.GroupLimitRows;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.LimitRows;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.ProjectRows;
import trotter.engine.operator.ScanSplits;
import trotter.engine.operator.StoreRows;
import trotter.engine.operator.StreamRows;
import trotter.engine.operator.UnnestRows;
import trotter.engine.stage.PlanNode;
import trotter.engine.stage.StagePlan;
import trotter.language.explain.ExecutionEstimate;
import trotter.language.explain.JoinMethod;
import trotter.language.expression.Constant;
import trotter.language.optimiser.OptimisedQuery;
import trotter.language.optimiser.Optimiser;
import trotter.language.optimiser.Provenance;
import trotter.language.plan.Distinct;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.GroupLimit;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.PlanVisitor;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Rank;
import trotter.language.plan.Sink;
import trotter.language.plan.Sort;
import trotter.language.plan.Stream;
import trotter.language.plan.TopN;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.plan.Window;
import trotter.language.type.SimpleType;

/** Cuts an optimised query into stages, once, for every back end. A node that several others read is run once. */
public final class StagePlanner implements PlanVisitor<Flow> {
    /** Without PARALLEL, Apache Pig writes one part file for this much input, and scripts count on finding all rows in it. */
    private static final long BYTES_PER_REDUCER = 1_000_000_000;

    private final Job job;
    private final BackendCapacity capacity;
    private final JobInputs inputs;
    private final Sizing sizing;
    private final StageGraph graph;
    private final RuntimeFilters filters;
    private final SmallScans smallScans;
    private final Estimates estimates;
    private final Map<Plan, KeyLayout> distinctKeys = new IdentityHashMap<>();

    private final Map<Plan, Flow> flows = new IdentityHashMap<>();
    private final Query query;
    private final Map<Plan, Provenance> provenance;

    /** The nodes whose partitions become part files. Except on a cluster, PARALLEL is ignored for all others. */
    private final Set<Plan> stored = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Optimises the job's query and lists its input. */
    public StagePlanner(Job job, BackendCapacity capacity) {
        this.job = job;
        this.capacity = capacity;
        Optimiser optimiser =
                new Optimiser(job.query(), job.settings(), new ConstantFolder(job.functions(), job.settings()));
        OptimisedQuery optimised = optimiser.optimise();
        this.inputs = new JobInputs(
                job, optimised.query().loads(), Sizing.splitBytes(job.settings()), capacity.unsizedSplits());
        this.sizing = Sizing.of(job.settings(), inputs.bytes(optimised.query()), capacity);
        this.estimates = new Estimates(job, optimised.query(), inputs, !sizing.small());
        if (!sizing.small()) {
            optimised = optimiser.optimiseLarge(estimates);
        }
        this.query = optimised.query();
        estimates.finishSampling(query);
        this.provenance = optimised.provenance();
        this.graph = new StageGraph(sizing);
        this.filters =
                new RuntimeFilters(query, graph, !sizing.small() && optimiser.isEnabled(Optimiser.RUNTIME_FILTERS));
        this.smallScans = new SmallScans(query, graph, sizing);
    }

    public Sizing sizing() {
        return sizing;
    }

    /** The choices that {@link #plan} would make, for EXPLAIN. */
    public ExecutionEstimate estimate() {
        markStored();
        Map<Integer, Long> bytes = new HashMap<>();
        Map<Plan, JoinMethod> methods = new IdentityHashMap<>();
        for (Plan node : query.nodes()) {
            if (node instanceof Load load) {
                bytes.put(load.id(), inputs.bytes(load));
            } else if (node instanceof Join join) {
                methods.put(join, joinMethods().choose(join, parallel(join, join.distribution())));
            }
        }
        return new ExecutionEstimate(query, bytes, methods);
    }

    public StagePlan plan() {
        markStored();
        query.sinks().forEach(this::sink);
        return graph.build(nodes());
    }

    private List<PlanNode> nodes() {
        Map<Plan, Integer> positions = new IdentityHashMap<>();
        List<PlanNode> nodes = new ArrayList<>();
        for (Plan node : query.nodes()) {
            List<Integer> inputs = new ArrayList<>();
            for (Plan input : node.inputs()) {
                inputs.add(Objects.requireNonNull(positions.get(input)));
            }
            positions.put(node, nodes.size());
            nodes.add(new PlanNode(
                    node.getClass(),
                    node.label(),
                    inputs,
                    Objects.requireNonNull(provenance.get(node)),
                    isReduced(node),
                    filters.reduces(node) && (!(node instanceof Load load) || usesPredicates(load)),
                    flow(node).places()));
        }
        return nodes;
    }

    private boolean isReduced(Plan node) {
        return node instanceof Load load
                ? !load.predicates().isEmpty() && usesPredicates(load)
                : node instanceof Group group && !group.sides().stream().allMatch(Group.Side::collects);
    }

    private boolean usesPredicates(Load load) {
        return inputs.scan(load).loader().usesPredicates();
    }

    private void sink(Sink sink) {
        Storer storer = sink.action() instanceof Sink.Store
                ? Objects.requireNonNull(job.storers().get(sink.id()))
                : null;
        Flow rows = flow(sink.input());
        Flow flow = storer != null && smallScans.isDivided(rows) && storer.joinsExactly(job.settings())
                ? rows
                : smallScans.inOneTask(rows, sink.label());
        if (storer != null && storer.isOneFile()) {
            Flow parts = storer.joinsExactly(job.settings()) ? flow : graph.inOneTask(flow, sink.label());
            graph.end(parts, firstPart -> new StoreRows(storer, false, parts.tasks() > 1, false, firstPart), sink);
        } else if (storer != null) {
            boolean anyCount = flow.ends().stream().noneMatch(end -> end.stage().exactTasks);
            boolean lazy = anyCount && flow.ends().stream().anyMatch(end -> end.stage().endsBranch);
            boolean onePart = (flow.shuffled() || smallScans.isDivided(flow))
                    && flow.tasks() > 1
                    && anyCount
                    && inputs.bytes(new Query(List.of(sink))) <= BYTES_PER_REDUCER;
            graph.end(flow, firstPart -> new StoreRows(storer, flow.shuffled(), onePart, lazy, firstPart), sink);
        } else if (sink.action() instanceof Sink.Assert check) {
            graph.end(flow, firstWriter -> new AssertRows(check.condition(), check.message()), sink);
        } else if (sink.action() instanceof Sink.Scalar) {
            graph.endGathered(
                    graph.then(flow, new LimitRows(new Constant(2L, SimpleType.LONG)), List.of(), sink.label()), sink);
        } else {
            graph.endGathered(flow, sink);
        }
    }

    private void markStored() {
        query.sinks().stream()
                .filter(sink -> sink.action() instanceof Sink.Store)
                .forEach(sink -> markStored(sink.input()));
    }

    private void markStored(Plan plan) {
        boolean rowByRow =
                plan instanceof Filter || plan instanceof Project || plan instanceof Unnest || plan instanceof Union;
        if (stored.add(plan) && rowByRow) {
            plan.inputs().forEach(this::markStored);
        }
    }

    private int parallel(Plan plan, Distribution distribution) {
        boolean honoured = stored.contains(plan)
                || (isOnCluster()
                        && !(plan instanceof Join join
                                && isBroadcast(joinMethods().choose(join, 0))));
        return honoured ? sizing.parallel(distribution) : 0;
    }

    private static boolean isBroadcast(JoinMethod method) {
        return (method instanceof JoinMethod.Adaptive adaptive ? adaptive.fallback() : method)
                instanceof JoinMethod.Broadcast;
    }

    private boolean isOnCluster() {
        return capacity.tasks() == BackendCapacity.Tasks.CLUSTER;
    }

    private PartFiles parts(Plan plan, Distribution distribution) {
        return new PartFiles(parallel(plan, distribution), distribution.partitioner());
    }

    private Flow flow(Plan plan) {
        Flow flow = flows.get(plan);
        if (flow == null) {
            flow = plan.accept(this);
            flows.put(plan, flow);
        }
        return flow;
    }

    private List<Flow> inputs(Plan plan) {
        List<Flow> inputs = new ArrayList<>();
        for (int i = 0; i < plan.inputs().size(); i++) {
            inputs.add(input(plan, i));
        }
        return inputs;
    }

    private Flow input(Plan plan, int index) {
        return smallScans.before(
                plan, filters.apply(plan, index, flow(plan.inputs().get(index))));
    }

    private JoinMethods joinMethods() {
        return new JoinMethods(graph, sizing, estimates, filters);
    }

    private Flow rowByRow(Plan plan, OperatorFactory operation) {
        return graph.then(input(plan, 0), operation, plan.expressions(), plan.label());
    }

    @Override
    public Flow load(Load plan) {
        ScanSplits scan = inputs.scan(plan).withLate(filters.ranges(plan));
        long bytes = inputs.bytes(plan);
        Flow divided = smallScans.start(scan, bytes);
        return divided != null
                ? divided
                : graph.start(scan, plan.label(), sizing.scanTasks(bytes, scan.pieces()), false, bytes, false);
    }

    @Override
    public Flow filter(Filter plan) {
        return rowByRow(plan, new FilterRows(plan.condition()));
    }

    @Override
    public Flow project(Project plan) {
        return rowByRow(plan, new ProjectRows(plan.fields()));
    }

    @Override
    public Flow unnest(Unnest plan) {
        return rowByRow(plan, new UnnestRows(plan.columns(), Set.of()));
    }

    @Override
    public Flow group(Group plan) {
        if (!sizing.small() && !isOnCluster()) {
            GroupPlanner.findDistinctKeys(plan, estimates, distinctKeys);
        }
        long bytes = plan.inputs().stream().mapToLong(estimates::likelyBytes).sum();
        PartFiles parts = parts(plan, plan.distribution());
        Flow groups = new GroupPlanner(graph, sizing)
                .group(plan.sides(), inputs(plan), bytes, parts.fromShuffle(), plan.label());
        // A COGROUP has an extra last key part, which the script does not see.
        int keyCount = plan.keyCount() - (plan.sides().size() > 1 ? 1 : 0);
        if (GroupPlanner.hasOneKey(plan.sides())) {
            // Apache Pig writes one part for GROUP ALL, whatever PARALLEL says.
            return groups;
        }
        return parts.route(groups, plan.sides().get(0).keys().subList(0, keyCount), graph, plan.label(), bytes);
    }

    @Override
    public Flow distinct(Distinct plan) {
        long bytes = estimates.likelyBytes(plan.input());
        PartFiles parts = parts(plan, plan.distribution());
        Flow rows = new GroupPlanner(graph, sizing)
                .distinct(
                        input(plan, 0),
                        distinctKeys.getOrDefault(plan, KeyLayout.WHOLE_ROW),
                        bytes,
                        parts.fromShuffle(),
                        plan.label());
        return parts.route(rows, null, graph, plan.label(), bytes);
    }

    @Override
    public Flow join(Join plan) {
        return new JoinPlanner(joinMethods(), graph, sizing, estimates, filters)
                .join(plan, index -> input(plan, index), parts(plan, plan.distribution()));
    }

    @Override
    public Flow sort(Sort plan) {
        return new SortPlanner(graph, sizing)
                .sort(plan, input(plan, 0), estimates.likelyBytes(plan), parallel(plan, plan.distribution()));
    }

    @Override
    public Flow topN(TopN plan) {
        return new SortPlanner(graph, sizing).top(plan, input(plan, 0));
    }

    @Override
    public Flow groupLimit(GroupLimit plan) {
        return rowByRow(plan, new GroupLimitRows(plan.groupKeys(), plan.key(), plan.count()));
    }

    @Override
    public Flow rank(Rank plan) {
        return new SortPlanner(graph, sizing).rank(plan, input(plan, 0), estimates.likelyBytes(plan));
    }

    @Override
    public Flow window(Window plan) {
        return new SortPlanner(graph, sizing).window(plan, input(plan, 0), estimates.likelyBytes(plan.input()));
    }

    @Override
    public Flow limit(Limit plan) {
        OperatorFactory limit = new LimitRows(plan.count());
        Flow flow = rowByRow(plan, limit);
        return (flow.tasks() == 1
                        ? flow
                        : graph.then(graph.inOneTask(flow, plan.label()), limit, plan.expressions(), plan.label()))
                .asShuffled();
    }

    @Override
    public Flow union(Union plan) {
        return graph.union(inputs(plan), plan.label());
    }

    @Override
    public Flow stream(Stream plan) {
        boolean spread = !sizing.small() || isPartitionedByUser(plan.input());
        if (spread) {
            // Honour PARALLEL here: PARALLEL 1 is how a script sends all of a large relation through one process.
            markStored(plan.input());
        }
        Flow flow = input(plan, 0);
        return graph.then(
                !spread || plan.command().sharesFiles() || isOneSortedRun(plan.input())
                        ? graph.inOneTask(flow, plan.label())
                        : flow,
                new StreamRows(Objects.requireNonNull(job.programs().get(plan.id()))),
                List.of(),
                plan.label());
    }

    /** Without PARALLEL, Apache Pig sorts in one reducer, and commands that number its rows count on that. */
    private boolean isOneSortedRun(Plan plan) {
        return beforeRowSteps(plan) instanceof Sort sort && sizing.parallel(sort.distribution()) == 0;
    }

    /** A partitioner chooses which command gets each key, and so the part of that command's output. */
    private static boolean isPartitionedByUser(Plan plan) {
        Plan source = beforeRowSteps(plan);
        return (source instanceof Group group && group.distribution().partitioner() != null)
                || (source instanceof Join join && join.distribution().partitioner() != null)
                || (source instanceof Distinct distinct
                        && distinct.distribution().partitioner() != null)
                || (source instanceof Stream stream && isPartitionedByUser(stream.input()));
    }

    private static Plan beforeRowSteps(Plan plan) {
        return plan instanceof Filter || plan instanceof Project || plan instanceof Unnest
                ? beforeRowSteps(plan.inputs().get(0))
                : plan;
    }
}
