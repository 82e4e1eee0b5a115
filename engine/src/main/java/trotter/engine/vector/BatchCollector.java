package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/** Joins batches into one. A lone batch is kept as it is. Several are copied, since each may keep larger arrays alive. */
public final class BatchCollector {
    private @Nullable Batch first;
    private @Nullable BatchBuilder copies;

    /** Returns true, as one that wants more rows does. */
    public boolean add(Batch rows) {
        if (first == null && copies == null) {
            first = rows;
            return true;
        }
        copies = copies == null ? new BatchBuilder() : copies;
        if (first != null) {
            copies.append(first);
            first = null;
        }
        copies.append(rows);
        return true;
    }

    /** About how much heap its copies take. */
    public long bytes() {
        return copies == null ? 0 : copies.bytes();
    }

    public Batch build() {
        return copies != null ? copies.build() : first != null ? first : Batch.of(0);
    }
}
