package trotter.engine.planner;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.Direction;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.OffsetRanks;
import trotter.engine.operator.Operation;
import trotter.engine.operator.Ordering;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.RankRows;
import trotter.engine.operator.SampleKeys;
import trotter.engine.operator.SortPartition;
import trotter.engine.operator.TopRows;
import trotter.language.expression.SortKey;
import trotter.language.plan.Label;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.plan.Top;

/** Plans ORDER, its leading rows, and RANK. A large sort is cut into ranges that a sample of the keys decides. */
record SortPlanner(StageGraph graph, Sizing sizing) {
    private static final int SAMPLES_PER_PARTITION = 64;
    private static final int GUESSED_ROW_BYTES = 64;

    Flow sort(Sort sort, Flow input, long bytes, int parallel) {
        Keyed keyed = Keyed.of(input, SortKey.values(sort.keys()), graph, sort.label());
        Flow sorted = sorted(keyed.flow(), ordering(keyed, sort.keys()), bytes, parallel, sort.label());
        return Keyed.strip(sorted, keyed.layout(), graph, sort.label());
    }

    Flow top(Top top, Flow input) {
        Keyed keyed = Keyed.of(input, SortKey.values(top.keys()), graph, top.label());
        Operation best = new TopRows(ordering(keyed, top.keys()), top.count());
        Flow flow = graph.then(keyed.flow(), best, List.of(), top.label());
        if (flow.tasks() > 1) {
            flow = graph.then(graph.inOneTask(flow, top.label()), best, List.of(), top.label());
        }
        return Keyed.strip(flow, keyed.layout(), graph, top.label()).asShuffled();
    }

    Flow rank(Rank rank, Flow input, long bytes) {
        Keyed keyed = Keyed.of(input, SortKey.values(rank.keys()), graph, rank.label());
        Ordering ordering = rank.keys().isEmpty() ? null : ordering(keyed, rank.keys());
        Flow ordered = ordering == null ? input : sorted(keyed.flow(), ordering, bytes, 0, rank.label());
        Exchange totals = graph.exchange(1, true);
        Flow ranked = graph.thenNumbered(
                ordered, firstWriter -> new RankRows(ordering, rank.dense(), totals, firstWriter), rank.label());
        Flow global = ordered.tasks() == 1
                ? Keyed.strip(ranked, KeyLayout.leading(1), graph, rank.label())
                : graph.then(ranked, new OffsetRanks(totals, ordered.tasks()), List.of(), rank.label());
        // Apache Pig adds the offsets in a last job that has no reducers.
        return new Flow(global.ends(), false);
    }

    private Flow sorted(Flow flow, Ordering ordering, long bytes, int parallel, Label label) {
        int partitions = sizing.partitions(bytes, parallel);
        Exchange exchange;
        if (partitions == 1) {
            exchange = graph.gather(flow, false, label);
        } else {
            int stride = (int)
                    Math.max(1, Math.min(1 << 24, bytes / GUESSED_ROW_BYTES / SAMPLES_PER_PARTITION / partitions));
            Exchange sample = graph.gather(
                    graph.then(flow, new SampleKeys(ordering.layout(), stride), List.of(), label), true, label);
            exchange = graph.shuffle(flow, new Partitioning.ByRange(ordering, sample), partitions, label);
        }
        return graph.startShuffled(new SortPartition(exchange, ordering), label, parallel, bytes);
    }

    private static Ordering ordering(Keyed keyed, List<SortKey> keys) {
        return new Ordering(
                keyed.layout(),
                keys.stream()
                        .map(key -> key.descending() ? Direction.DESCENDING : Direction.ASCENDING)
                        .toList());
    }
}
