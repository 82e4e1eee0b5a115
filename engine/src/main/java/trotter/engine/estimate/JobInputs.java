package trotter.engine.estimate;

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

/** The splits of a job's LOADs. Each loader is told what to read once, and only one that is repeatable is listed again. */
public final class JobInputs {
    private final Map<Integer, ScanSplits> scans = new HashMap<>();

    /** The size that one of several unsized splits is taken to have. */
    private final long unsizedBytes;

    /** @param unsizedSplits how many full splits one of unknown size stands for, as a table's loader often knows none */
    public JobInputs(Job job, List<Load> loads, long splitBytes, int unsizedSplits) {
        for (Load load : loads) {
            Loader loader = Objects.requireNonNull(job.loaders().get(load.id())).pushDown(load);
            scans.put(load.id(), new ScanSplits(load, loader, List.copyOf(loader.splits(splitBytes))));
        }
        unsizedBytes = splitBytes * unsizedSplits;
    }

    /** A loader that is not repeatable reads what it was first told to, which covers what a later plan needs. */
    public ScanSplits scan(Load load) {
        ScanSplits listed = listed(load);
        return listed.loader().isRepeatable() ? new ScanSplits(load, listed.loader(), listed.splits()) : listed;
    }

    /** The scan as the first phase of the optimiser left it, with all the columns that any reader needs. */
    ScanSplits listed(Load load) {
        return Objects.requireNonNull(scans.get(load.id()));
    }

    /** A LOAD's splits, for estimates. */
    List<Split> sizedSplits(Load load) {
        List<Split> splits = listed(load).splits();
        return unsizedBytes > 0 && splits.size() > 1
                ? splits.stream()
                        .map(split -> split.bytes() > 0 ? split : (Split) () -> unsizedBytes)
                        .toList()
                : splits;
    }

    public long bytes(Load load) {
        return sizedSplits(load).stream().mapToLong(Split::bytes).sum();
    }

    /** The size of all that a query loads. An input that it reads twice counts once. */
    public long bytes(Query query) {
        Map<Integer, Long> bytes = new HashMap<>();
        query.loads().forEach(load -> bytes.put(load.id(), bytes(load)));
        return bytes.values().stream().mapToLong(Long::longValue).sum();
    }
}
