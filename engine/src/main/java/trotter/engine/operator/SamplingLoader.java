package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.plan.Load;
import trotter.language.source.ScriptException;

/**
 * Samples another loader's input by reading a few bytes at many places. It ignores errors in the data, which the real
 * scan reports.
 */
public record SamplingLoader(Loader loader) implements Loader {
    /** About how much a probe reads. It reads further only if no row starts in that range. */
    public static final int BYTES = 4096;

    private static final int WIDENING = 16;

    /**
     * One place to read.
     *
     * @param reach the input from there up to the next probe, or to the end of its split
     * @param split the position of that split among those of the real scan
     */
    public record Probe(Split reach, int split) implements Split {
        @Override
        public long bytes() {
            return Math.min(BYTES, reach.bytes());
        }
    }

    /**
     * Chooses at most {@code count} probes, spread evenly so that sorted input is covered. There are none unless every
     * split can be read from any offset.
     */
    public static List<Probe> over(ScanSplits scan, int count) {
        long total = 0;
        for (Split split : scan.splits()) {
            if (scan.loader().part(split, 0, split.bytes()) == null) {
                return List.of();
            }
            total += split.bytes();
        }
        long gap = Math.max(BYTES, total / count + 1);
        // Each probe starts at random within its share of the input, so that periodic data cannot bias the sample.
        SplittableRandom random = new SplittableRandom(count);
        List<Probe> probes = new ArrayList<>();
        long share = 0;
        long next = random.nextLong(gap - BYTES + 1);
        long before = 0;
        for (int index = 0; index < scan.splits().size(); index++) {
            Split split = scan.splits().get(index);
            long end = before + split.bytes();
            while (next < end) {
                long start = next;
                share += gap;
                next = share + random.nextLong(gap - BYTES + 1);
                probes.add(new Probe(
                        Objects.requireNonNull(scan.loader().part(split, start - before, Math.min(next, end) - before)),
                        index));
            }
            before = end;
        }
        return probes;
    }

    @Override
    public List<Split> splits(long targetBytes) {
        throw new UnsupportedOperationException("probes are placed over a scan");
    }

    @Override
    public BatchReader open(Split split, Load load, TaskContext task) {
        Split reach = ((Probe) split).reach();
        List<Batch> batches = new ArrayList<>();
        try {
            for (long from = 0, to = BYTES; batches.isEmpty() && from < reach.bytes(); from = to, to *= WIDENING) {
                try (BatchReader reader =
                        loader.open(Objects.requireNonNull(loader.part(reach, from, to)), load, task.muted())) {
                    for (Batch rows = reader.next(); rows != null; rows = from == 0 ? reader.next() : null) {
                        batches.add(rows);
                    }
                }
            }
        } catch (ScriptException failure) {
            // The real scan reports the same error, if it reads that far.
        }
        Iterator<Batch> rest = batches.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }
}
