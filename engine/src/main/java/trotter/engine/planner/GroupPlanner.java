package trotter.engine.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import trotter.engine.estimate.Estimates;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.FinalAggregation;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.PartialAggregation;
import trotter.engine.operator.Partitioning;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Distinct;
import trotter.language.plan.Group;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;

/** Plans GROUP and DISTINCT: partial aggregation where possible, a shuffle by hash, and final aggregation. */
record GroupPlanner(StageGraph graph, Sizing sizing) {
    private static final int SMALL_GROUP_ROWS = 16;

    /** {@code bytes} is the size of all the inputs. */
    Flow group(List<Group.Side> sides, List<Flow> inputs, long bytes, int parallel, Label label) {
        boolean oneKey = hasOneKey(sides);
        int partitions = oneKey ? 1 : sizing.partitions(bytes, parallel);
        List<FinalAggregation.Side> merged = new ArrayList<>();
        for (Group.Side side : sides) {
            Flow input = inputs.get(merged.size());
            KeyedFlow keyed = side.collects()
                    ? KeyedFlow.of(input, side.keys(), graph, label)
                    : new KeyedFlow(
                            graph.then(
                                    input,
                                    new PartialAggregation(side.keys(), side.aggregates(), sizing.small()),
                                    side.expressions(),
                                    label),
                            KeyLayout.leading(side.keys().size()));
            merged.add(new FinalAggregation.Side(
                    shuffle(keyed, partitions, label), keyed.layout(), side.collects(), side.aggregates()));
        }
        return graph.startShuffled(new FinalAggregation(merged, sizing.small()), label, oneKey ? 0 : parallel, bytes);
    }

    static boolean hasOneKey(List<Group.Side> sides) {
        return sides.stream().allMatch(side -> side.keys().stream().allMatch(Constant.class::isInstance));
    }

    /**
     * Finds each DISTINCT that feeds many small groups, as for a count of distinct values, and notes the groups' keys. If it
     * is partitioned by those, each group is whole in one partition, and is aggregated before it is shuffled again.
     */
    static void findDistinctKeys(Group group, Estimates estimates, Map<Plan, KeyLayout> found) {
        for (Group.Side side : group.sides()) {
            List<Integer> columns = new ArrayList<>();
            for (Expression key : side.keys()) {
                if (key instanceof Column column) {
                    columns.add(column.index());
                }
            }
            if (side.input() instanceof Distinct distinct
                    && !side.collects()
                    && columns.size() == side.keys().size()
                    && estimates.seemsToRepeatAtMost(SMALL_GROUP_ROWS, distinct.input(), side.keys())) {
                found.put(distinct, new KeyLayout(columns, 0));
            }
        }
    }

    /** @param partitionKeys the columns whose hash chooses a row's partition */
    Flow distinct(Flow input, KeyLayout partitionKeys, long bytes, int parallel, Label label) {
        KeyedFlow keyed = new KeyedFlow(
                graph.then(input, new PartialAggregation(null, List.of(), true), List.of(), label),
                KeyLayout.WHOLE_ROW);
        FinalAggregation.Side side = new FinalAggregation.Side(
                graph.shuffle(
                        keyed.flow(),
                        new Partitioning.ByHash(partitionKeys),
                        sizing.partitions(bytes, parallel),
                        label),
                keyed.layout(),
                false,
                List.of());
        return graph.startShuffled(new FinalAggregation(List.of(side), sizing.small()), label, parallel, bytes);
    }

    private Exchange shuffle(KeyedFlow keyed, int partitions, Label label) {
        return graph.shuffle(keyed.flow(), new Partitioning.ByHash(keyed.layout()), partitions, label);
    }
}
