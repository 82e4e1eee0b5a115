package trotter.engine.planner;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import trotter.engine.operator.FilterRows;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.LookUpRows;
import trotter.engine.operator.MergeGroups;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.ProjectRows;
import trotter.engine.operator.UnnestRows;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.expression.Spread;
import trotter.language.expression.TupleField;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Join;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;

/**
 * Plans JOIN and CROSS. Matching gives a bag of rows for each side, either by looking up broadcast sides or by grouping
 * all sides; unnesting those bags then gives the pairs.
 */
record JoinPlanner(StageGraph graph, Sizing sizing, Estimates estimates) {
    Flow join(Join join, List<Flow> inputs, PartFiles parts) {
        int streamed = streamedSide(join, parts.count());
        int keyCount = join.sides().get(0).keys().size();
        Flow matched = streamed < 0
                ? parts.route(
                        byGrouping(join, inputs, parts.fromShuffle()),
                        join.sides().get(0).keys(),
                        graph,
                        join.label(),
                        estimates.bytes(join))
                : byLookUp(join, inputs, streamed);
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

    /** The side that flows past broadcast copies of the others, or -1 if all must be shuffled. */
    int streamedSide(Join join, int parallel) {
        List<Join.Side> sides = join.sides();
        boolean cross = sides.get(0).keys().isEmpty();
        if (sizing.small() && !cross) {
            return join.replicated() ? 0 : -1;
        }
        long total = join.inputs().stream().mapToLong(estimates::bytes).sum();
        int best = -1;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < sides.size(); i++) {
            long others = total - estimates.bytes(sides.get(i).input());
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
        return parallel > 0 && !cross && !join.replicated() ? -1 : best;
    }

    private Flow byLookUp(Join join, List<Flow> inputs, int streamed) {
        List<LookUpRows.Side> tables = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            if (i != streamed) {
                graph.countBroadcast(estimates.bytes(join.sides().get(i).input()));
                Keyed keyed = matchable(join, i, inputs.get(i));
                tables.add(new LookUpRows.Side(graph.gather(keyed.flow(), true, join.label()), keyed.layout()));
            }
        }
        List<Expression> keys = join.sides().get(streamed).keys();
        return graph.then(inputs.get(streamed), new LookUpRows(keys, streamed, tables), keys, join.label());
    }

    /** Gives the keys, one more column, and the bags. */
    private Flow byGrouping(Join join, List<Flow> inputs, int parallel) {
        long bytes = estimates.bytes(join);
        int partitions = sizing.partitions(bytes, parallel);
        List<MergeGroups.Side> sides = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Keyed keyed = matchable(join, i, inputs.get(i));
            // The extra key part keeps one side's nulls from matching another's.
            List<Expression> keys = keyColumns(keyed, join.sides().get(i));
            List<Expression> fields = new ArrayList<>(List.of(
                    join.sides().get(i).preserved() ? Cogroup.nullOwner(keys, i) : new Constant(0, SimpleType.INT)));
            fields.addAll(Expressions.row(Schema.UNKNOWN));
            List<Integer> columns = new ArrayList<>(
                    keys.stream().map(key -> ((Column) key).index() + 1).toList());
            columns.add(0);
            KeyLayout layout = new KeyLayout(columns, keyed.layout().computed() + 1);
            Flow tagged = graph.then(keyed.flow(), new ProjectRows(fields), List.of(), join.label());
            sides.add(new MergeGroups.Side(
                    graph.shuffle(tagged, new Partitioning.ByHash(layout), partitions, join.label()),
                    layout,
                    true,
                    List.of()));
        }
        return graph.startShuffled(new MergeGroups(sides, sizing.small()), join.label(), parallel, bytes);
    }

    /** A side with its keys, less the rows that a null key part keeps from the result. */
    private Keyed matchable(Join join, int index, Flow input) {
        Join.Side side = join.sides().get(index);
        Keyed keyed = Keyed.of(input, side.keys(), graph, join.label());
        if (side.preserved() || side.keys().isEmpty()) {
            return keyed;
        }
        Expression whole = new And(keyColumns(keyed, side).stream()
                .<Expression>map(key -> new Not(new IsNull(key)))
                .toList());
        return new Keyed(graph.then(keyed.flow(), new FilterRows(whole), List.of(), join.label()), keyed.layout());
    }

    private static List<Expression> keyColumns(Keyed keyed, Join.Side side) {
        List<Integer> columns = Objects.requireNonNull(keyed.layout().columns());
        return IntStream.range(0, columns.size())
                .<Expression>mapToObj(
                        i -> new Column(columns.get(i), side.keys().get(i).type()))
                .toList();
    }
}
