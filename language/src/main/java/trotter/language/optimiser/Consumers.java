package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;

/** Which nodes are read by more than one other. A rule must not fold such a node into one of its readers. */
final class Consumers {
    private final Set<Plan> shared = Collections.newSetFromMap(new IdentityHashMap<>());

    Consumers(Query query) {
        Set<Plan> read = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Plan> reads = new ArrayList<>();
        query.sinks().forEach(sink -> reads.add(sink.input()));
        query.nodes().forEach(node -> reads.addAll(node.inputs()));
        for (Plan plan : reads) {
            if (!read.add(plan)) {
                shared.add(plan);
            }
        }
    }

    boolean isShared(Plan plan) {
        return shared.contains(plan);
    }

    /** Notes that a rule has given a node another reader. */
    void share(Plan plan) {
        shared.add(plan);
    }

    /** Notes that the readers of one node now read another. */
    void replace(Plan old, Plan replacement) {
        if (isShared(old)) {
            share(replacement);
        }
    }
}
