package trotter.engine.window;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import trotter.engine.memory.Reservation;
import trotter.engine.memory.SpillFile;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * The sorted rows of one large partition or of many small ones, in pages. The pages, and whatever is computed from them,
 * stay in memory while the budget lasts, and then go to disk.
 */
final class Partitions implements AutoCloseable {
    /** This much makes the work on a few small partitions worth its overhead, and still fits the cache. */
    private static final int ENOUGH_PAGES = 8;

    private static final long ENOUGH_BYTES = 1 << 20;

    private final Spiller spiller;
    private final Reservation reservation;
    private final SpillFile file;
    private final SpilledBatches spilled;
    private long bytes;

    /** The number of each page's first row, and then that of the row after the last page. */
    private final List<Long> firsts = new ArrayList<>();

    private final PagedRows rows = new PagedRows(this);

    /** For each row, that of its partition and that of its peers. */
    private final PagedRows starts = new PagedRows(this);

    private final PagedRows ends = new PagedRows(this);

    Partitions(long firstRow, Spiller spiller) {
        this.spiller = spiller;
        reservation = new Reservation(spiller.memory());
        file = spiller.newFile();
        spilled = new SpilledBatches(file);
        firsts.add(firstRow);
    }

    /** @param runStarts the first row of each row's partition and, unless that column is null, of its peers */
    void add(Batch page, Batch runStarts) {
        rows.put(pageCount(), page);
        starts.put(pageCount(), runStarts);
        firsts.add(end() + page.size());
    }

    boolean isFull() {
        return pageCount() >= ENOUGH_PAGES || bytes >= ENOUGH_BYTES;
    }

    /** Called once all the pages are there. */
    void findEnds() {
        long[] carried = {end(), end()};
        for (int page = pageCount() - 1; page >= 0; page--) {
            Vector[] columns = starts.page(page).columns().clone();
            for (int i = 0; i < columns.length; i++) {
                if (columns[i] instanceof NumberVector runStarts) {
                    long[] runEnds = new long[runStarts.size()];
                    carried[i] = fillEnds(runStarts.values(), first(page), carried[i], runEnds);
                    columns[i] = new NumberVector(Kind.LONG, runEnds.length, runEnds, null);
                }
            }
            ends.put(page, Batch.of(columns[0].size(), columns));
        }
    }

    /** Takes the end of the run of a page's last row, and returns that of the row before the page. */
    private static long fillEnds(long[] runStarts, long first, long lastEnd, long[] runEnds) {
        long end = lastEnd;
        for (int row = runEnds.length - 1; row >= 0; row--) {
            runEnds[row] = end;
            end = runStarts[row] == first + row ? first + row : end;
        }
        return end;
    }

    Page page(int index) {
        Batch from = starts.page(index);
        Batch to = ends.page(index);
        return new Page(index, first(index), from.size(), longs(from, 0), longs(to, 0), longs(from, 1), longs(to, 1));
    }

    private static long[] longs(Batch batch, int column) {
        return batch.column(column) instanceof NumberVector numbers ? numbers.values() : new long[0];
    }

    PagedRows rows() {
        return rows;
    }

    int pageCount() {
        return firsts.size() - 1;
    }

    long first(int page) {
        return firsts.get(page);
    }

    long end() {
        return first(pageCount());
    }

    int pageOf(long row) {
        int found = Collections.binarySearch(firsts, row);
        return found >= 0 ? found : -found - 2;
    }

    /** Holds a batch until this is closed. After the first that goes to disk all do, as each may keep a large array alive. */
    Supplier<Batch> keep(Batch batch) {
        bytes += batch.bytes();
        if (spilled.batchCount() == 0 && spiller.admits(reservation, bytes)) {
            return () -> batch;
        }
        int index = spilled.batchCount();
        spilled.add(batch);
        return () -> spilled.batch(index);
    }

    @Override
    public void close() {
        reservation.release();
        file.close();
    }
}
