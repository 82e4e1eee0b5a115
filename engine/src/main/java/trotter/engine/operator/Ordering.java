package trotter.engine.operator;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyComparator;
import trotter.engine.key.Prefixes;
import trotter.engine.key.Sorter;
import trotter.engine.spill.KeyRanges;
import trotter.engine.vector.Batch;

/** The keys of a sort, and the direction of each. */
public record Ordering(KeyLayout layout, List<Direction> directions) implements Serializable {
    int[] order(Batch rows) {
        return Sorter.order(layout.keys(rows), directions);
    }

    KeyComparator comparator(Batch left, Batch right) {
        return new KeyComparator(layout.keys(left), layout.keys(right), directions);
    }

    /** Lists the rows that sort before the only row of a bound, and returns how many there are. */
    int before(Batch rows, Batch bound, int[] listed) {
        Batch keys = layout.keys(rows);
        Batch limit = layout.keys(bound);
        Prefixes prefixes = Prefixes.of(keys.column(0), directions.get(0));
        Prefixes most = Prefixes.of(limit.column(0), directions.get(0));
        int count = rows.size();
        if (prefixes != null && most != null && prefixes.kind() == most.kind()) {
            count = prefixes.atMost(most.words()[0], listed);
        } else {
            Arrays.setAll(listed, row -> row);
        }
        // The other keys are read only in the rows that their first one does not rule out.
        KeyComparator comparator =
                new KeyComparator(keys.select(Arrays.copyOf(listed, count), count), limit, directions);
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (comparator.compare(i, 0) < 0) {
                listed[found++] = listed[i];
            }
        }
        return found;
    }

    /** Pushes any number of rows in order, and returns false if no more are wanted. */
    boolean sort(Iterable<Batch> rows, OperatorContext context, Operator next) {
        return new KeyRanges(List.of(layout::keys), directions, context.spiller())
                .sort(rows, context.task().batchRows(), next::accept);
    }
}
