package trotter.engine.planner;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.BroadcastJoin;
import trotter.engine.operator.FilterRows;
import trotter.engine.operator.FinalAggregation;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.ProjectRows;
import trotter.engine.operator.ReadExchange;
import trotter.engine.operator.SaltKeys;
import trotter.engine.operator.UnnestRows;
import trotter.language.explain.ExecutionEstimate;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.Spread;
import trotter.language.expression.TupleField;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Join;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * Plans JOIN and CROSS. Matching gives a bag of rows for each side, either by looking up broadcast sides or by grouping
 * all sides; unnesting those bags then gives the pairs.
 */
record JoinPlanner(StageGraph graph, Sizing sizing, Estimates estimates, Estimates upperBounds) {
    /** A CROSS whose result is this many times its streamed side is spread over all slots. */
    private static final int HEAVY_CROSS = 64;

    Flow join(Join join, List<Flow> inputs, PartFiles parts) {
        int streamed = streamedSide(join, parts.count());
        int keyCount = join.sides().get(0).keys().size();
        Flow matched = streamed < 0
                ? parts.route(
                        byGrouping(join, inputs, parts.fromShuffle(), streamed == ExecutionEstimate.SPREAD),
                        join.sides().get(0).keys(),
                        graph,
                        join.label(),
                        estimates.bytes(join))
                : byBroadcast(join, inputs, streamed);
        int first = streamed < 0 ? keyCount + 1 : 0;

        List<Integer> bags = new ArrayList<>();
        Set<Integer> padded = new HashSet<>();
        List<Expression> fields = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Schema schema = join.sides().get(i).input().schema();
            Expression row = new Column(first + i, new TupleType(schema));
            if (i != streamed) {
                bags.add(first + i);
            }
            if (inputs.size() == 2 && join.sides().get(1 - i).preserved()) {
                padded.add(first + i);
            }
            if (!schema.known()) {
                fields.add(new Spread(row));
            }
            for (int field = 0; field < schema.size(); field++) {
                fields.add(new TupleField(row, field, schema.typeAt(field)));
            }
        }
        Flow pairs = graph.then(matched, new UnnestRows(bags, padded), List.of(), join.label());
        Flow rows = graph.then(pairs, new ProjectRows(fields), List.of(), join.label());
        return join.replicated() ? rows : rows.asShuffled();
    }

    /**
     * The index of the side that is streamed past broadcasts of the others. For a shuffled join, a negative constant of
     * {@link ExecutionEstimate}.
     */
    int streamedSide(Join join, int parallel) {
        List<Join.Side> sides = join.sides();
        boolean cross = sides.get(0).keys().isEmpty();
        if (sizing.small() && !cross) {
            return join.replicated() ? 0 : ExecutionEstimate.GROUPED;
        }
        Estimates sizes = broadcastSizes(join);
        long total = join.inputs().stream().mapToLong(sizes::bytes).sum();
        int shuffled = join.hint() == Join.Hint.SKEWED ? ExecutionEstimate.SPREAD : ExecutionEstimate.GROUPED;
        int best = shuffled;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < sides.size(); i++) {
            long others = total - sizes.bytes(sides.get(i).input());
            boolean allowed = !(sides.size() == 2 && sides.get(1 - i).preserved());
            if (allowed && (cross || sizing.fitsBroadcast(others, graph.broadcastBytes()))) {
                if (join.replicated()) {
                    return i;
                }
                if (others < least) {
                    best = i;
                    least = others;
                }
            }
        }
        return parallel > 0 && !cross && !join.replicated() ? shuffled : best;
    }

    /**
     * Cautious estimates, unless the script asked for a replicated join, or this is a CROSS, which must broadcast
     * anyway.
     */
    private Estimates broadcastSizes(Join join) {
        return join.replicated() || join.sides().get(0).keys().isEmpty() ? estimates : upperBounds;
    }

    private Flow byBroadcast(Join join, List<Flow> inputs, int streamed) {
        List<BroadcastJoin.Side> tables = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            if (i != streamed) {
                graph.countBroadcast(estimates.bytes(join.sides().get(i).input()));
                KeyedFlow keyed = keyedSide(join, i, inputs.get(i));
                tables.add(new BroadcastJoin.Side(graph.gather(keyed.flow(), true, join.label()), keyed.layout()));
            }
        }
        List<Expression> keys = join.sides().get(streamed).keys();
        Flow flow = keys.isEmpty() ? repartitioned(join, streamed, inputs.get(streamed)) : inputs.get(streamed);
        return graph.then(flow, new BroadcastJoin(keys, streamed, tables), keys, join.label());
    }

    /**
     * Spreads a CROSS's streamed side over more tasks if the result is far larger, since tasks are sized by their
     * input.
     */
    private Flow repartitioned(Join cross, int streamed, Flow flow) {
        long bytes = estimates.bytes(cross);
        long tasks = Math.min(sizing.slots(), bytes / sizing.splitBytes());
        if (sizing.small()
                || flow.tasks() >= tasks
                || bytes / HEAVY_CROSS
                        < estimates.bytes(cross.sides().get(streamed).input())) {
            return flow;
        }
        Exchange exchange = graph.shuffle(flow, new Partitioning.RoundRobin(), (int) tasks, cross.label());
        return graph.startShuffled(new ReadExchange(exchange), cross.label(), (int) tasks, bytes);
    }

    /**
     * Plans a shuffled join, whose rows are the keys, an extra key part, and the bags. The extra part is the salt in a
     * skewed join. It also keeps one side's null keys from matching another's.
     */
    private Flow byGrouping(Join join, List<Flow> inputs, int parallel, boolean spreads) {
        long bytes = estimates.bytes(join);
        int partitions = sizing.partitions(bytes, parallel);
        List<FinalAggregation.Side> sides = new ArrayList<>();
        Exchange sample = null;
        for (int i = 0; i < inputs.size(); i++) {
            KeyedFlow keyed = keyedSide(join, i, inputs.get(i));
            if (i == 0 && spreads && partitions > 1) {
                sample = new SamplePlanner(graph, sizing)
                        .sample(keyed, estimates.bytes(join.sides().get(0).input()), partitions, join.label());
            }
            OperatorFactory tag = sample == null
                    ? tagNulls(keyed, join.sides().get(i), i)
                    : new SaltKeys(keyed.layout(), i == 0, sample, partitions);
            Flow tagged = graph.then(keyed.flow(), tag, List.of(), join.label());
            List<Integer> keys = Objects.requireNonNull(keyed.layout().columns()).stream()
                    .map(column -> column + 1)
                    .toList();
            List<Integer> columns = new ArrayList<>(keys);
            columns.add(0);
            KeyLayout layout = new KeyLayout(columns, keyed.layout().computed() + 1);
            Partitioning partitioning = sample == null
                    ? new Partitioning.ByHash(layout)
                    : new Partitioning.BySalt(new KeyLayout(keys, layout.computed()));
            sides.add(new FinalAggregation.Side(
                    graph.shuffle(tagged, partitioning, partitions, join.label()), layout, true, List.of()));
        }
        Flow groups = graph.startShuffled(new FinalAggregation(sides, sizing.small()), join.label(), parallel, bytes);
        return sample != null && join.sides().get(1).preserved() ? withoutUnmatchedCopies(join, groups) : groups;
    }

    private static OperatorFactory tagNulls(KeyedFlow keyed, Join.Side side, int index) {
        List<Expression> fields = new ArrayList<>();
        fields.add(
                side.preserved() ? Cogroup.nullOwner(keyColumns(keyed, side), index) : new Constant(0, SimpleType.INT));
        fields.addAll(Expressions.row(Schema.UNKNOWN));
        return new ProjectRows(fields);
    }

    /**
     * Drops the salted copies that matched nothing, which an outer join must not count as unmatched rows. See {@link
     * SaltKeys}.
     */
    private Flow withoutUnmatchedCopies(Join join, Flow groups) {
        int salt = join.sides().get(0).keys().size();
        Expression copy = new Comparison(
                Comparison.Operator.GREATER, new Column(salt, SimpleType.INT), new Constant(0, SimpleType.INT));
        Expression matched = Cogroup.hasRows(
                new Column(salt + 1, Type.of(Kind.BAG)), join.label().span());
        return graph.then(groups, new FilterRows(new Or(List.of(new Not(copy), matched))), List.of(), join.label());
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
