package trotter.engine.planner;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.job.Job;
import trotter.engine.operator.ScanSplits;
import trotter.language.plan.Load;
import trotter.language.plan.Query;

/** The splits of a job's LOADs. Each loader is told what to read, and listed, exactly once. */
final class Inputs {
    private final Map<Integer, ScanSplits> scans = new HashMap<>();

    /** The size that one of several unsized splits is taken to have. */
    private final long unsizedBytes;

    Inputs(Job job, List<Load> loads, BackendCapacity capacity) {
        long splitBytes = Sizing.splitBytes(job.settings());
        for (Load load : loads) {
            Loader loader = Objects.requireNonNull(job.loaders().get(load.id())).pushDown(load);
            scans.put(load.id(), new ScanSplits(load, loader, List.copyOf(loader.splits(splitBytes))));
        }
        /* A table's loader often knows no sizes, so on a cluster each split is taken to fill a task. */
        boolean cluster = capacity.tasks() == BackendCapacity.Tasks.CLUSTER;
        unsizedBytes = cluster ? splitBytes * capacity.tasks().mostSplits : 0;
    }

    /** A loader that is not repeatable reads what it was first told to, which covers what a later plan needs. */
    ScanSplits scan(Load load) {
        ScanSplits listed = Objects.requireNonNull(scans.get(load.id()));
        return listed.loader().isRepeatable() ? new ScanSplits(load, listed.loader(), listed.splits()) : listed;
    }

    /** A LOAD's splits, for estimates. */
    List<Split> sizedSplits(Load load) {
        List<Split> splits = scan(load).splits();
        return unsizedBytes > 0 && splits.size() > 1
                ? splits.stream()
                        .map(split -> split.bytes() > 0 ? split : (Split) () -> unsizedBytes)
                        .toList()
                : splits;
    }

    long bytes(Load load) {
        return sizedSplits(load).stream().mapToLong(Split::bytes).sum();
    }

    /** The size of all that a query loads. An input that it reads twice counts once. */
    long bytes(Query query) {
        Map<Integer, Long> bytes = new HashMap<>();
        query.loads().forEach(load -> bytes.put(load.id(), bytes(load)));
        return bytes.values().stream().mapToLong(Long::longValue).sum();
    }
}
