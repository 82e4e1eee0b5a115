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
import trotter.formats.Formats;
import trotter.language.catalog.Location;
import trotter.language.plan.Load;
import trotter.language.plan.Sink;

/** Divides a batch into jobs, so that a LOAD sees what the script stored before it and nothing that it stores later. */
final class Schedule {
    private final Set<Pending> remaining;

    /** @param awaits whether a LOAD of what a STORE writes is meant to see that STORE's result */
    Schedule(List<Pending> batch, Formats formats, BiPredicate<Load, Sink> awaits) {
        remaining = new LinkedHashSet<>(batch);
        if (batch.size() == 1) {
            // Following links means listing the input, which a lone sink can do without.
            return;
        }
        BiPredicate<Location, Location> reads = formats.reads();
        Map<Integer, List<Pending>> writers = new HashMap<>();
        for (Pending reader : batch) {
            for (Load load : reader.loads) {
                for (Pending writer : writers.computeIfAbsent(load.id(), id -> writersOf(load, batch, reads))) {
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

    private static List<Pending> writersOf(Load load, List<Pending> batch, BiPredicate<Location, Location> reads) {
        List<Pending> writers = new ArrayList<>();
        for (Pending pending : batch) {
            Sink.Store store = pending.store();
            if (store != null && reads.test(load.location(), store.location())) {
                writers.add(pending);
            }
        }
        return writers;
    }

    /** The sinks of the next job, in the script's order. Empty at the end. */
    List<Pending> next() {
        List<Pending> ready = new ArrayList<>();
        Set<Pending> later = new HashSet<>();
        for (Pending pending : remaining) {
            (Collections.disjoint(remaining, pending.awaited) ? ready : later).add(pending);
        }
        List<Pending> job = new ArrayList<>(ready);
        job.removeIf(pending -> !Collections.disjoint(later, pending.earlierReaders));
        if (job.isEmpty() && !remaining.isEmpty()) {
            // The sinks wait for each other in a ring, so the script's order decides.
            job.add(ready.isEmpty() ? remaining.iterator().next() : ready.get(0));
        }
        job.forEach(remaining::remove);
        return job;
    }
}
