package trotter.engine.window;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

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

    /** Gives a page of one field. A text that rows in turn share is kept once, since on disk each would have a copy. */
    void put(int index, Vector values) {
        if (!(values instanceof BytesVector text)) {
            put(index, Batch.of(values.size(), values));
            return;
        }
        int[] firsts = new int[text.size()];
        long[] runs = new long[text.size()];
        int count = 0;
        for (int row = 0; row < runs.length; row++) {
            if (row == 0
                    || text.isNull(row) != text.isNull(row - 1)
                    || text.starts()[row] != text.starts()[row - 1]
                    || text.lengths()[row] != text.lengths()[row - 1]) {
                firsts[count++] = row;
            }
            runs[row] = count - 1L;
        }
        Supplier<Batch> distinct = partitions.keep(Batch.of(count, text.gather(firsts, count)));
        Supplier<Batch> places =
                partitions.keep(Batch.of(runs.length, new NumberVector(Kind.INT, runs.length, runs, null)));
        pages.put(index, () -> {
            NumberVector kept = (NumberVector) places.get().column(0);
            int[] rows = new int[kept.size()];
            Arrays.setAll(rows, row -> (int) kept.values()[row]);
            return distinct.get().gather(rows, rows.length);
        });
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
