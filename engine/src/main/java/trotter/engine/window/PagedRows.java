package trotter.engine.window;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/** Some fields for each row of some {@link Partitions}. The pages may be given in any order. */
final class PagedRows {
    private final Partitions partitions;
    private final Map<Integer, Supplier<Batch>> pages = new HashMap<>();
    private int lastIndex = -1;
    private Batch last = Batch.of(0);

    PagedRows(Partitions partitions) {
        this.partitions = partitions;
    }

    void put(int index, Batch page) {
        pages.put(index, partitions.keep(page));
    }

    Batch page(int index) {
        if (index != lastIndex) {
            last = Objects.requireNonNull(pages.get(index)).get();
            lastIndex = index;
        }
        return last;
    }

    /**
     * Hands over a column's values in the listed rows, a page at a time, with their places in the list. The rows never
     * descend, apart from negative numbers, which are skipped.
     */
    void read(int column, long[] rows, BiConsumer<Vector, int[]> receiver) {
        int at = 0;
        while (at < rows.length) {
            if (rows[at] < 0) {
                at++;
                continue;
            }
            int index = partitions.pageOf(rows[at]);
            long first = partitions.first(index);
            long end = partitions.first(index + 1);
            int[] picked = new int[rows.length - at];
            int[] places = new int[picked.length];
            int count = 0;
            for (; at < rows.length && rows[at] < end; at++) {
                picked[count] = (int) (rows[at] - first);
                places[count] = at;
                count += rows[at] < 0 ? 0 : 1;
            }
            receiver.accept(page(index).column(column).gather(picked, count), places);
        }
    }
}
