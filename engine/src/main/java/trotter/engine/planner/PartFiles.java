package trotter.engine.planner;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.ReadExchange;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Expression;
import trotter.language.plan.Label;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/**
 * The part files that PARALLEL and PARTITION BY ask for. A user's partitioner is called once for each key, after
 * grouping, so even a random one cannot change the result.
 *
 * @param count zero if the script does not say, or the result is not stored
 */
record PartFiles(int count, @Nullable FunctionSpec partitioner) {
    /** How many part files the shuffle itself must make. Zero if a partitioner makes them afterwards. */
    int fromShuffle() {
        return partitioner == null ? count : 0;
    }

    boolean isRouted() {
        return partitioner != null && count > 0;
    }

    /** @param keys the script's keys, whose values lead each merged row; null if the whole row is the key */
    Flow route(Flow merged, @Nullable List<Expression> keys, StageGraph graph, Label label, long bytes) {
        if (partitioner == null || !isRouted()) {
            return merged;
        }
        KeyLayout layout = keys == null ? KeyLayout.WHOLE_ROW : KeyLayout.leading(keys.size());
        Type type = keys != null && keys.size() == 1 ? keys.get(0).type() : Type.of(Kind.TUPLE);
        Exchange routed =
                graph.shuffle(merged, new Partitioning.ByUser(layout, type, partitioner, label.span()), count, label);
        return graph.startShuffled(new ReadExchange(routed), label, count, bytes);
    }
}
