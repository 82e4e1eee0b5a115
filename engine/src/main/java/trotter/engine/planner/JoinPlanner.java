package trotter.engine.planner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.engine.estimate.Estimates;
import trotter.engine.exchange.Exchange;
import trotter.engine.join.BroadcastJoin;
import trotter.engine.join.BroadcastLimit;
import trotter.engine.join.BuildSide;
import trotter.engine.join.HashJoin;
import trotter.engine.join.JoinBranch;
import trotter.engine.join.JoinSide;
import trotter.engine.join.SaltKeys;
import trotter.engine.join.ShuffledJoin;
import trotter.engine.operator.FilterRows;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.ProjectRows;
import trotter.engine.operator.ReadExchange;
import trotter.language.explain.JoinMethod;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Join;
import trotter.language.type.Schema;

/** Plans JOIN and CROSS as hash joins, by the method that {@link JoinMethods} chooses. */
record JoinPlanner(JoinMethods methods, StageGraph graph, Sizing sizing, Estimates estimates, RuntimeFilters filters) {
    /** A CROSS whose result is this many times its streamed side is spread over all slots. */
    private static final int HEAVY_CROSS = 64;

    /** @param inputs plans the input with a number, and is called once for each */
    Flow join(Join join, IntFunction<Flow> inputs, PartFiles parts) {
        JoinMethod method = methods.choose(join, parts.count());
        Flow rows = method instanceof JoinMethod.Adaptive adaptive
                ? adaptively(join, adaptive, inputs, parts)
                : method instanceof JoinMethod.Broadcast broadcast
                        ? byBroadcast(join, inputs, broadcast.streamed())
                        : byShuffle(join, keyedSides(join, inputs), parts, (JoinMethod.Shuffle) method);
        return join.replicated() ? rows : rows.asShuffled();
    }

    /** Plans both ways. The measured side's size decides which of them gets the rows, and the other gets none. */
    private Flow adaptively(Join join, JoinMethod.Adaptive method, IntFunction<Flow> inputs, PartFiles parts) {
        int measured = method.measured();
        int other = 1 - measured;
        KeyedFlow first = keyedSide(join, measured, inputs.apply(measured));
        long mostBytes = methods.mostBytesToHold(join, measured);
        graph.countBroadcast(
                method.fallback() instanceof JoinMethod.Broadcast
                        ? methods.bytes(join, other)
                        : Math.min(mostBytes, methods.bytes(join, measured)));
        long share = mostBytes / first.flow().tasks();
        Exchange overflows = graph.exchange(1, true);
        Flow limited = graph.thenNumbered(
                first.flow(), firstWriter -> new BroadcastLimit(share, overflows, firstWriter), join.label());
        BuildSide build = new BuildSide(
                graph.gather(limited, true, join.label()),
                overflows,
                side(join, measured, first.layout()),
                sizing.mostKeyBytes());
        filters.place(join, other, build, true);

        Flow input = inputs.apply(other);
        KeyedFlow second =
                keyedSide(join, other, graph.awaits(overflows, input) ? graph.buffer(input, join.label()) : input);
        Flow ifSmall = probe(join, other, branch(join, second, build, true), List.of(build));
        List<KeyedFlow> sides = (measured == 0 ? Stream.of(first, second) : Stream.of(second, first))
                .map(side -> branch(join, side, build, false))
                .toList();
        Flow otherwise = method.fallback() instanceof JoinMethod.Shuffle shuffle
                ? byShuffle(join, sides, parts, shuffle)
                : probe(join, measured, sides.get(measured), List.of(broadcast(join, other, sides.get(other))));
        Flow both = graph.union(List.of(ifSmall, otherwise), join.label());
        both.ends().forEach(end -> end.stage().endsBranch = true);
        return both;
    }

    private KeyedFlow branch(Join join, KeyedFlow rows, BuildSide build, boolean ifComplete) {
        return new KeyedFlow(
                graph.then(rows.flow(), new JoinBranch(build, ifComplete), List.of(), join.label()), rows.layout());
    }

    private Flow byBroadcast(Join join, IntFunction<Flow> inputs, int streamed) {
        KeyedFlow first = filterByKeys(join, streamed, inputs);
        List<BuildSide> builds = new ArrayList<>();
        for (int i = 0; i < join.sides().size(); i++) {
            if (i != streamed) {
                graph.countBroadcast(methods.bytes(join, i));
                BuildSide build = broadcast(join, i, keyedSide(join, i, inputs.apply(i)));
                builds.add(build);
                if (filters.isEnabled() && first == null) {
                    filters.place(join, streamed, build, true);
                }
            }
        }
        List<Expression> keys = join.sides().get(streamed).keys();
        KeyedFlow probing = first != null
                ? first
                : KeyedFlow.of(
                        keys.isEmpty() ? repartitioned(join, streamed, inputs.apply(streamed)) : inputs.apply(streamed),
                        keys,
                        graph,
                        join.label());
        return probe(join, streamed, probing, builds);
    }

    private BuildSide broadcast(Join join, int index, KeyedFlow keyed) {
        return new BuildSide(
                graph.gather(keyed.flow(), true, join.label()),
                null,
                side(join, index, keyed.layout()),
                sizing.mostKeyBytes());
    }

    private Flow probe(Join join, int streamed, KeyedFlow probing, List<BuildSide> builds) {
        BroadcastJoin probe = new BroadcastJoin(
                side(join, streamed, probing.layout()), streamed, builds, sizing.small() || join.replicated());
        return graph.then(probing.flow(), probe, List.of(), join.label());
    }

    private static JoinSide side(Join join, int index, KeyLayout layout) {
        Join.Side side = join.sides().get(index);
        return new JoinSide(
                layout, side.input().schema().known() ? side.input().schema().size() : -1, side.preserved());
    }

    /**
     * Spreads a CROSS's streamed side over more tasks if the result is far larger, since tasks are sized by their
     * input.
     */
    private Flow repartitioned(Join cross, int streamed, Flow flow) {
        long bytes = estimates.likelyBytes(cross);
        long tasks = Math.min(sizing.slots(), bytes / sizing.splitBytes());
        if (sizing.small()
                || flow.tasks() >= tasks
                || bytes / HEAVY_CROSS
                        < estimates.likelyBytes(cross.sides().get(streamed).input())) {
            return flow;
        }
        Exchange exchange = graph.shuffle(flow, new Partitioning.RoundRobin(), (int) tasks, cross.label());
        return graph.startShuffled(new ReadExchange(exchange), cross.label(), (int) tasks, bytes);
    }

    private Flow byShuffle(Join join, List<KeyedFlow> keyed, PartFiles parts, JoinMethod.Shuffle method) {
        long bytes = join.inputs().stream().mapToLong(estimates::likelyBytes).sum();
        int partitions = sizing.partitions(bytes, parts.fromShuffle());
        Exchange sample = method.spread() && partitions > 1 && !parts.isRouted()
                ? new SamplePlanner(graph, sizing)
                        .sample(keyed.get(0), methods.bytes(join, 0), partitions, join.label())
                : null;
        // An extra key part holds the salt, or keeps one side's null keys from matching the other's.
        boolean tagged = sample != null || join.sides().stream().allMatch(Join.Side::preserved);
        List<JoinSide> sides = new ArrayList<>();
        List<Exchange> exchanges = new ArrayList<>();
        for (int i = 0; i < keyed.size(); i++) {
            Flow flow = keyed.get(i).flow();
            KeyLayout layout = keyed.get(i).layout();
            Partitioning partitioning = new Partitioning.ByHash(layout);
            if (tagged) {
                OperatorFactory tag = sample == null
                        ? tagNulls(keyed.get(i), join.sides().get(i), i)
                        : new SaltKeys(layout, i == 0, sample, partitions);
                flow = graph.then(flow, tag, List.of(), join.label());
                List<Integer> columns = new ArrayList<>();
                Objects.requireNonNull(layout.columns()).forEach(column -> columns.add(column + 1));
                KeyLayout untagged = new KeyLayout(List.copyOf(columns), layout.computed() + 1);
                partitioning = sample == null ? new Partitioning.ByHash(untagged) : new Partitioning.BySalt(untagged);
                columns.add(0);
                layout = new KeyLayout(columns, untagged.computed());
            }
            sides.add(side(join, i, layout));
            exchanges.add(graph.shuffle(flow, partitioning, partitions, join.label()));
        }
        List<Expression> keys = join.sides().get(0).keys();
        // A partitioner is asked once for each run of equal keys, so it needs them in order.
        HashJoin.Mode mode = sample != null
                ? HashJoin.Mode.SALTED
                : sizing.small() || parts.isRouted() ? HashJoin.Mode.ORDERED : HashJoin.Mode.UNORDERED;
        int leading = parts.isRouted() ? keys.size() : 0;
        HashJoin hash = new HashJoin(
                sides,
                keys.size() + (tagged ? 1 : 0),
                mode == HashJoin.Mode.UNORDERED ? HashJoin.LARGEST : 0,
                leading,
                mode);
        Flow joined = graph.startShuffled(new ShuffledJoin(hash, exchanges), join.label(), parts.fromShuffle(), bytes);
        return KeyedFlow.strip(
                parts.route(joined, keys, graph, join.label(), bytes), KeyLayout.leading(leading), graph, join.label());
    }

    /** Plans every side. The one with the fewest rows comes first, since its keys may spare the shuffle most rows of the others. */
    private List<KeyedFlow> keyedSides(Join join, IntFunction<Flow> inputs) {
        List<Integer> sides = IntStream.range(0, join.sides().size()).boxed().toList();
        int smallest = sizing.small()
                ? 0
                : Collections.min(
                        sides,
                        Comparator.comparingDouble(
                                side -> estimates.isBounded(join.inputs().get(side))
                                        ? estimates.rows(join.inputs().get(side))
                                        : Double.MAX_VALUE));
        KeyedFlow first = filterByKeys(join, smallest, inputs);
        List<KeyedFlow> keyed = new ArrayList<>();
        for (int side : sides) {
            keyed.add(side == smallest && first != null ? first : keyedSide(join, side, inputs.apply(side)));
        }
        return keyed;
    }

    /** If the keys of a side that is not built would drop many rows of others, plans that side and filters them by it. */
    private @Nullable KeyedFlow filterByKeys(Join join, int index, IntFunction<Flow> inputs) {
        List<Integer> filtered = IntStream.range(0, join.sides().size())
                .filter(other -> methods.isFiltered(join, other, index))
                .boxed()
                .toList();
        if (filtered.isEmpty()) {
            return null;
        }
        KeyedFlow keyed = keyedSide(join, index, inputs.apply(index));
        List<Expression> keys = keyColumns(keyed, join.sides().get(index));
        Exchange exchange = graph.gather(
                graph.then(keyed.flow(), new ProjectRows(keys), List.of(), join.label()), true, join.label());
        BuildSide build = new BuildSide(
                exchange, null, new JoinSide(KeyLayout.leading(keys.size()), 0, false), sizing.mostKeyBytes());
        filtered.forEach(side -> filters.place(join, side, build, false));
        return keyed;
    }

    private static OperatorFactory tagNulls(KeyedFlow keyed, Join.Side side, int index) {
        List<Expression> fields = new ArrayList<>();
        fields.add(Cogroup.nullOwner(keyColumns(keyed, side), index));
        fields.addAll(Expressions.row(Schema.UNKNOWN));
        return new ProjectRows(fields);
    }

    /** Adds a side's keys, and drops rows with a null in their key unless an outer join preserves the side. */
    private KeyedFlow keyedSide(Join join, int index, Flow input) {
        Join.Side side = join.sides().get(index);
        KeyedFlow keyed = KeyedFlow.of(input, side.keys(), graph, join.label());
        if (side.preserved() || side.keys().isEmpty()) {
            return keyed;
        }
        Expression whole = new And(keyColumns(keyed, side).stream()
                .<Expression>map(key -> new Not(new IsNull(key)))
                .toList());
        return new KeyedFlow(graph.then(keyed.flow(), new FilterRows(whole), List.of(), join.label()), keyed.layout());
    }

    private static List<Expression> keyColumns(KeyedFlow keyed, Join.Side side) {
        List<Integer> columns = Objects.requireNonNull(keyed.layout().columns());
        return IntStream.range(0, columns.size())
                .<Expression>mapToObj(
                        i -> new Column(columns.get(i), side.keys().get(i).type()))
                .toList();
    }
}
