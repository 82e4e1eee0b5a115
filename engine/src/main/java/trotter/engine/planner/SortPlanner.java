package trotter.engine.planner;

import java.util.ArrayList;
import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.Direction;
import trotter.engine.operator.CheckTextOrder;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.OffsetRanks;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.Ordering;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.RankRows;
import trotter.engine.operator.ReadExchange;
import trotter.engine.operator.RowSource;
import trotter.engine.operator.SortPartition;
import trotter.engine.operator.TopNRows;
import trotter.engine.window.SortForWindow;
import trotter.engine.window.WindowRows;
import trotter.language.expression.SortKey;
import trotter.language.plan.Label;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.plan.TopN;
import trotter.language.plan.Window;

/**
 * Plans ORDER, top-N, RANK and windows. A large sort is partitioned into ranges, whose boundaries come from a sample of the
 * keys.
 */
record SortPlanner(StageGraph graph, Sizing sizing) {

    Flow sort(Sort sort, Flow input, long bytes, int parallel) {
        KeyedFlow keyed = keyed(input, sort.keys(), sort.label());
        Flow sorted = sorted(keyed, ordering(keyed, sort.keys()), true, bytes, parallel, sort.label());
        return KeyedFlow.strip(sorted, keyed.layout(), graph, sort.label());
    }

    Flow top(TopN top, Flow input) {
        KeyedFlow keyed = keyed(input, top.keys(), top.label());
        OperatorFactory best = new TopNRows(ordering(keyed, top.keys()), top.count());
        Flow flow = graph.then(keyed.flow(), best, List.of(), top.label());
        if (flow.tasks() > 1) {
            flow = graph.then(graph.inOneTask(flow, top.label()), best, List.of(), top.label());
        }
        return KeyedFlow.strip(flow, keyed.layout(), graph, top.label()).asShuffled();
    }

    Flow rank(Rank rank, Flow input, long bytes) {
        KeyedFlow keyed = keyed(input, rank.keys(), rank.label());
        Ordering ordering = rank.keys().isEmpty() ? null : ordering(keyed, rank.keys());
        // Ties share a rank, so they must meet in one task.
        Flow ordered = ordering == null ? input : sorted(keyed, ordering, false, bytes, 0, rank.label());
        Exchange totals = graph.exchange(1, true);
        Flow ranked = graph.thenNumbered(
                ordered, firstWriter -> new RankRows(ordering, rank.dense(), totals, firstWriter), rank.label());
        Flow global = ordered.tasks() == 1
                ? KeyedFlow.strip(ranked, KeyLayout.leading(1), graph, rank.label())
                : graph.then(ranked, new OffsetRanks(totals, ordered.tasks()), List.of(), rank.label());
        // Apache Pig adds the offsets in a last job that has no reducers.
        return new Flow(global.ends(), false);
    }

    /** Each of a window's partitions must reach one task, in order. Without PARTITION BY that is all the rows. */
    Flow window(Window window, Flow input, long bytes) {
        Label label = window.label();
        List<Window.Key> keys = new ArrayList<>();
        window.partitionKeys().forEach(key -> keys.add(new Window.Key(key, false, false, label.span())));
        keys.addAll(window.orderKeys());
        List<Integer> columns = keys.stream().map(key -> key.column().index()).toList();
        int partitionKeys = window.partitionKeys().size();
        Flow checked = keyed(
                        input,
                        window.orderKeys().stream().map(Window.Key::plain).toList(),
                        label)
                .flow();
        int partitions = keys.isEmpty() ? 1 : sizing.partitions(2 * bytes, 0);
        Partitioning partitioning = partitionKeys > 0 || partitions == 1
                ? new Partitioning.ByHash(new KeyLayout(List.copyOf(columns.subList(0, partitionKeys)), 0))
                : byRanges(keys.get(0), checked, bytes, partitions, label);
        Exchange exchange = graph.shuffle(checked, partitioning, partitions, label);
        RowSource source = keys.isEmpty() ? new ReadExchange(exchange) : new SortForWindow(exchange, keys);
        Flow sorted = graph.startShuffled(source, label, partitionKeys == 0 ? 1 : 0, bytes);
        return graph.then(sorted, new WindowRows(columns, partitionKeys, window.calls()), List.of(), label);
    }

    /** One task reads all these ranges in turn. They let it sort a little at a time. */
    private Partitioning byRanges(Window.Key key, Flow input, long bytes, int partitions, Label label) {
        List<SortKey> keys = List.of(key.plain());
        KeyedFlow keyed = KeyedFlow.of(input, SortKey.values(keys), graph, label);
        Exchange sample = new SamplePlanner(graph, sizing).sample(keyed, bytes, partitions, label);
        return new Partitioning.ByRange(ordering(keyed, keys), sample, false, key.nullIsGreatest());
    }

    private KeyedFlow keyed(Flow input, List<SortKey> keys, Label label) {
        Flow checked = input;
        for (SortKey key : keys) {
            checked = key.isUntyped()
                    ? graph.then(checked, new CheckTextOrder(key), List.of(key.value()), label)
                    : checked;
        }
        return KeyedFlow.of(checked, SortKey.values(keys), graph, label);
    }

    private Flow sorted(KeyedFlow keyed, Ordering ordering, boolean spreads, long bytes, int parallel, Label label) {
        // Sorting reads rows at random several times, and needs about as much room again, so its partitions are
        // smaller.
        int partitions = sizing.partitions(2 * bytes, parallel);
        Exchange exchange;
        if (partitions == 1) {
            exchange = graph.gather(keyed.flow(), false, label);
        } else {
            Exchange sample = new SamplePlanner(graph, sizing).sample(keyed, bytes, partitions, label);
            exchange = graph.shuffle(
                    keyed.flow(), new Partitioning.ByRange(ordering, sample, spreads, false), partitions, label);
        }
        return graph.startShuffled(new SortPartition(exchange, ordering), label, parallel, bytes);
    }

    private static Ordering ordering(KeyedFlow keyed, List<SortKey> keys) {
        return new Ordering(
                keyed.layout(),
                keys.stream()
                        .map(key -> key.descending() ? Direction.DESCENDING : Direction.ASCENDING)
                        .toList());
    }
}
