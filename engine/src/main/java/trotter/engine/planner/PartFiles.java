package trotter.engine.planner;

import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.Partitioning;
import trotter.engine.operator.ReadExchange;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Label;

/**
 * How the script wants a shuffle's result spread over part files. A user's partitioner sees each key once, after its
 * rows have met, so that not even a random one can change the result.
 *
 * @param count zero if the script does not say, or the result is not stored
 */
record PartFiles(int count, @Nullable FunctionSpec partitioner) {
    /** What the shuffle itself must provide. */
    int fromShuffle() {
        return partitioner == null ? count : 0;
    }

    /** @param key where the script's key is in the shuffle's result */
    Flow route(Flow merged, KeyLayout key, StageGraph graph, Label label, long bytes) {
        if (partitioner == null || count == 0) {
            return merged;
        }
        Exchange routed = graph.shuffle(merged, new Partitioning.ByUser(key, partitioner, label.span()), count, label);
        return graph.startShuffled(new ReadExchange(routed), label, count, bytes);
    }
}
