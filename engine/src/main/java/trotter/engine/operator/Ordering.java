package trotter.engine.operator;

import java.io.Serializable;
import java.util.List;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyComparator;
import trotter.engine.key.Sorter;
import trotter.engine.vector.Batch;

/** The keys of a sort, and the direction of each. */
public record Ordering(KeyLayout layout, List<Direction> directions) implements Serializable {
    int[] order(Batch rows) {
        return Sorter.order(layout.keys(rows), directions);
    }

    KeyComparator comparator(Batch left, Batch right) {
        return new KeyComparator(layout.keys(left), layout.keys(right), directions);
    }
}
