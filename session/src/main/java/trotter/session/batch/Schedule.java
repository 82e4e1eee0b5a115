package trotter.session.batch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import trotter.formats.connector.Locations;
import trotter.formats.connector.OutputIndex;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;

/** Divides a batch into jobs, so that a LOAD sees what the script stored before it and nothing that it stores later. */
final class Schedule {
    private final Set<PendingSink> remaining;

    /** @param awaits whether a LOAD of what a STORE writes is meant to see that STORE's result */
    Schedule(List<PendingSink> batch, Locations locations, BiPredicate<Load, Sink> awaits) {
        remaining = new LinkedHashSet<>(batch);
        if (batch.size() == 1) {
            // A lone sink waits for nothing, so skip the listing of inputs that finding dependencies takes.
            return;
        }
        OutputIndex<PendingSink> outputs = new OutputIndex<>(locations);
        for (PendingSink pending : batch) {
            if (pending.store() != null) {
                outputs.add(pending.location(), pending);
            }
        }
        Map<Integer, List<PendingSink>> writers = new HashMap<>();
        for (PendingSink reader : batch) {
            for (Load load : reader.loads) {
                for (PendingSink writer : writers.computeIfAbsent(load.id(), id -> outputs.readBy(load.location()))) {
                    if (writer != reader && awaits.test(load, writer.sink)) {
                        reader.awaited.add(writer);
                        reader.awaitedLoads.add(load.id());
                    } else {
                        writer.earlierReaders.add(reader);
                    }
                }
            }
        }
    }

    /** The sinks of the next job, in the script's order. Empty at the end. */
    List<PendingSink> next() {
        List<PendingSink> ready = new ArrayList<>();
        Set<PendingSink> later = new HashSet<>();
        for (PendingSink pending : remaining) {
            (Collections.disjoint(remaining, pending.awaited) ? ready : later).add(pending);
        }
        List<PendingSink> job = new ArrayList<>(ready);
        job.removeIf(pending -> !Collections.disjoint(later, pending.earlierReaders));
        if (job.isEmpty() && !remaining.isEmpty()) {
            // The sinks wait for each other in a cycle, so the script's order decides.
            job.add(ready.isEmpty() ? remaining.iterator().next() : ready.get(0));
        }
        job.forEach(remaining::remove);
        return job;
    }
}
