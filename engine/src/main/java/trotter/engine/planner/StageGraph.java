package trotter.engine.planner;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.GatherRows;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.ReadExchange;
import trotter.engine.operator.RowSource;
import trotter.engine.operator.ShuffleRows;
import trotter.engine.stage.PlanNode;
import trotter.engine.stage.Stage;
import trotter.engine.stage.StagePlan;
import trotter.engine.stage.Step;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Label;
import trotter.language.plan.Sink;

/** Builds the stages of a job step by step. Where a stage would depend on its own output, it is split in two. */
final class StageGraph {
    /**
     * Limits the tasks that read buffered rows, since a cluster's shuffle costs the product of the tasks on its two
     * sides.
     */
    private static final int MOST_BUFFER_TASKS = 4096;

    /** Every later step is repeated for each end of a flow, so one with more ends than this is buffered into one. */
    private static final int MOST_ENDS = 64;

    private final Sizing sizing;
    private final List<MutableStage> stages = new ArrayList<>();

    /** The stages that write each exchange, by its id. */
    private final List<Set<MutableStage>> writers = new ArrayList<>();

    private final Map<Integer, Exchange> scalars = new HashMap<>();
    private final Map<Integer, Exchange> dumps = new LinkedHashMap<>();
    private final Map<Integer, List<StagePlan.Place>> ends = new LinkedHashMap<>();

    private long broadcastBytes;

    StageGraph(Sizing sizing) {
        this.sizing = sizing;
    }

    /** The estimated size of all the sides that joins hold in memory. */
    long broadcastBytes() {
        return broadcastBytes;
    }

    void countBroadcast(long bytes) {
        broadcastBytes += bytes;
    }

    Exchange exchange(int partitions, boolean broadcast) {
        writers.add(new LinkedHashSet<>());
        return new Exchange(writers.size() - 1, partitions, broadcast);
    }

    Flow start(RowSource source, Label label, int tasks, boolean exactTasks, long bytes, boolean shuffled) {
        MutableStage stage = new MutableStage(stages.size(), source, label, tasks, exactTasks, bytes);
        source.reads().forEach(exchange -> stage.after.addAll(writers.get(exchange.id())));
        stages.add(stage);
        return new Flow(List.of(new Flow.End(stage, Step.SOURCE)), shuffled);
    }

    /** Starts a stage after a shuffle. {@code parallel} is the number of part files asked for, or zero. */
    Flow startShuffled(RowSource source, Label label, int parallel, long bytes) {
        return start(
                source,
                label,
                parallel > 0 ? parallel : sizing.tasks(source.pieces(), bytes),
                parallel > 0,
                bytes,
                true);
    }

    /** Adds a step that evaluates the given expressions, which may read scalars. */
    Flow then(Flow flow, OperatorFactory operation, List<Expression> expressions, Label label) {
        return add(flow, firstWriter -> operation, expressions, label, null);
    }

    /** Adds a step whose factory is given the number of its stage's first task among all tasks of the flow. */
    Flow thenNumbered(Flow flow, IntFunction<OperatorFactory> operation, Label label) {
        return add(flow, operation, List.of(), label, null);
    }

    /** Ends a flow in the step that serves a sink. */
    void end(Flow flow, IntFunction<OperatorFactory> operation, Sink sink) {
        Flow ended = add(flow, operation, sink.expressions(), sink.label(), sink.id());
        ends.put(sink.id(), ended.places());
    }

    /** Ends a flow in an exchange that the client, or any task, reads in order. */
    void endGathered(Flow flow, Sink sink) {
        boolean scalar = sink.action() instanceof Sink.Scalar;
        Exchange exchange = exchange(1, true);
        end(flow, firstWriter -> new GatherRows(exchange, firstWriter), sink);
        (scalar ? scalars : dumps).put(sink.id(), exchange);
    }

    /** Sends all rows, in order, to one partition. */
    Exchange gather(Flow flow, boolean broadcast, Label label) {
        Exchange exchange = exchange(1, broadcast);
        thenNumbered(flow, firstWriter -> new GatherRows(exchange, firstWriter), label);
        return exchange;
    }

    Flow union(List<Flow> flows, Label label) {
        Flow all = new Flow(flows.stream().flatMap(flow -> flow.ends().stream()).toList(), false);
        return all.ends().size() > MOST_ENDS ? buffer(all, label) : all;
    }

    /** Continues a flow in one task. */
    Flow inOneTask(Flow flow, Label label) {
        return flow.tasks() == 1
                ? flow
                : start(new ReadExchange(gather(flow, false, label)), label, 1, false, 0, flow.shuffled());
    }

    Exchange shuffle(Flow flow, Partitioning partitioning, int partitions, Label label) {
        if (partitions == 1) {
            return gather(flow, false, label);
        }
        Exchange exchange = exchange(partitions, false);
        thenNumbered(flow, firstWriter -> new ShuffleRows(exchange, partitioning, firstWriter), label);
        return exchange;
    }

    /** Continues a flow, in the same order, in a new stage that starts when all its rows are there. */
    Flow buffer(Flow flow, Label label) {
        Exchange exchange = exchange(flow.tasks(), false);
        thenNumbered(flow, firstWriter -> new GatherRows(exchange, firstWriter), label);
        long bytes =
                flow.ends().stream().mapToLong(end -> end.stage().bytes).max().orElse(0);
        boolean exact = flow.ends().size() == 1 && flow.ends().get(0).stage().exactTasks;
        return start(
                new ReadExchange(exchange),
                label,
                exact ? flow.tasks() : sizing.small() ? 1 : Math.min(MOST_BUFFER_TASKS, flow.tasks()),
                exact,
                bytes,
                flow.shuffled());
    }

    /** Whether an exchange is complete only after one of a flow's stages has ended. */
    boolean awaits(Exchange exchange, Flow flow) {
        Set<MutableStage> awaited = new LinkedHashSet<>();
        writers.get(exchange.id()).forEach(writer -> writer.addWithEarlier(awaited));
        return flow.ends().stream().anyMatch(end -> awaited.contains(end.stage()));
    }

    private Flow add(
            Flow input,
            IntFunction<OperatorFactory> operations,
            List<Expression> expressions,
            Label label,
            @Nullable Integer sink) {
        List<Exchange> reads = new ArrayList<>(operations.apply(0).reads());
        Expressions.scalars(expressions).forEach(id -> reads.add(Objects.requireNonNull(scalars.get(id))));
        Flow flow = reads.stream().anyMatch(exchange -> awaits(exchange, input)) ? buffer(input, label) : input;
        List<Flow.End> added = new ArrayList<>();
        int firstWriter = 0;
        for (Flow.End end : flow.ends()) {
            MutableStage stage = end.stage();
            OperatorFactory operation = operations.apply(firstWriter);
            firstWriter += stage.tasks;
            reads.forEach(exchange -> stage.after.addAll(writers.get(exchange.id())));
            operation.writes().forEach(exchange -> writers.get(exchange.id()).add(stage));
            added.add(new Flow.End(stage, stage.steps.size()));
            stage.steps.add(new MutableStage.PlannedStep(end.step(), operation, label, reads, sink));
        }
        return new Flow(added, flow.shuffled());
    }

    /** Works back from the sinks to find which of them each step serves. */
    StagePlan build(List<PlanNode> nodes) {
        Set<MutableStage> ordered = new LinkedHashSet<>();
        stages.forEach(stage -> stage.addWithEarlier(ordered));
        List<MutableStage> backwards = new ArrayList<>(ordered);
        Collections.reverse(backwards);
        int nextTask = stages.stream().mapToInt(stage -> stage.tasks).sum();
        SinkSets readers = new SinkSets(writers.size());
        Deque<Stage> built = new ArrayDeque<>();
        for (MutableStage stage : backwards) {
            nextTask -= stage.tasks;
            built.addFirst(build(stage, readers, nextTask));
        }
        return new StagePlan(List.copyOf(built), Map.copyOf(scalars), dumps, ends, nodes);
    }

    private static Stage build(MutableStage stage, SinkSets readers, int firstTask) {
        // Index 0 is the source, so step i has index i + 1.
        SinkSets served = new SinkSets(stage.steps.size() + 1);
        Step[] steps = new Step[stage.steps.size()];
        for (int i = steps.length - 1; i >= 0; i--) {
            MutableStage.PlannedStep step = stage.steps.get(i);
            if (step.sink() != null) {
                served.include(i + 1, Set.of(step.sink()));
            }
            for (Exchange exchange : step.operation().writes()) {
                served.include(i + 1, readers.get(exchange.id()));
            }
            Set<Integer> sinks = served.get(i + 1);
            step.reads().forEach(exchange -> readers.include(exchange.id(), sinks));
            served.include(step.input() + 1, sinks);
            steps[i] = new Step(step.input(), step.operation(), step.label(), sinks);
        }
        stage.source.reads().forEach(exchange -> readers.include(exchange.id(), served.get(0)));
        Set<Integer> after = stage.after.stream().map(earlier -> earlier.id).collect(Collectors.toSet());
        return new Stage(
                stage.id,
                stage.source,
                stage.label,
                List.of(steps),
                after,
                served.get(0),
                stage.tasks,
                stage.exactTasks,
                firstTask,
                stage.bytes);
    }

    /** A set is shared until it must grow, so a long chain of steps needs only one, and many sinks only one copy. */
    private static final class SinkSets {
        private final List<Set<Integer>> sets;
        private final BitSet unshared = new BitSet();

        SinkSets(int count) {
            sets = new ArrayList<>(Collections.nCopies(count, Set.of()));
        }

        Set<Integer> get(int index) {
            unshared.clear(index);
            return sets.get(index);
        }

        void include(int index, Set<Integer> more) {
            if (sets.get(index).isEmpty()) {
                sets.set(index, more);
            } else if (!sets.get(index).containsAll(more)) {
                if (!unshared.get(index)) {
                    sets.set(index, new HashSet<>(sets.get(index)));
                    unshared.set(index);
                }
                sets.get(index).addAll(more);
            }
        }
    }
}
