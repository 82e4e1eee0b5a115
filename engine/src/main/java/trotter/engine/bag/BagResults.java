package trotter.engine.bag;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.spill.SpilledBag;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchCollector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/** Builds a column of bags of known lengths from their rows, in order. If those outgrow memory, all go to disk. */
final class BagResults {
    private final long[] lengths;
    private final boolean @Nullable [] nulls;
    private final Spiller spiller;
    private final List<SpilledBatches> onDisk = new ArrayList<>();
    private @Nullable BatchCollector held = new BatchCollector();

    BagResults(long[] lengths, boolean @Nullable [] nulls, Spiller spiller) {
        this.lengths = lengths;
        this.nulls = nulls;
        this.spiller = spiller;
    }

    /** Returns true, since it always wants more rows. */
    boolean add(Batch rows) {
        if (held == null) {
            write(rows);
        } else if (held.add(rows) && held.bytes() > spiller.assuredBytes()) {
            Batch all = held.build();
            held = null;
            all.inBatches(Rows.range(0, all.size()), LargeBags.BATCH_ROWS, this::add);
        }
        return true;
    }

    Vector build() {
        if (held != null) {
            int[] counts = new int[lengths.length];
            for (int i = 0; i < counts.length; i++) {
                counts[i] = Math.toIntExact(lengths[i]);
            }
            return BagVector.consecutive(counts.length, held.build(), counts, nulls);
        }
        @Nullable Object[] bags = new Object[lengths.length];
        for (int i = 0; i < bags.length; i++) {
            bags[i] = nulls != null && nulls[i]
                    ? null
                    : new SpilledBag(i < onDisk.size() ? onDisk.get(i) : spiller.newBag(), spiller);
        }
        return new ObjectVector(bags.length, bags);
    }

    private void write(Batch rows) {
        for (int from = 0, to; from < rows.size(); from = to) {
            while (onDisk.isEmpty() || room() == 0) {
                onDisk.add(spiller.newBag());
            }
            to = from + (int) Math.min(room(), rows.size() - from);
            onDisk.get(onDisk.size() - 1).add(rows.slice(from, to));
        }
    }

    /** How many rows the latest bag still lacks. */
    private long room() {
        return lengths[onDisk.size() - 1] - onDisk.get(onDisk.size() - 1).rows();
    }
}
