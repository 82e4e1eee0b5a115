package trotter.engine.operator;

import java.io.Serializable;
import java.util.List;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyComparator;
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

    /** Pushes any number of rows in order, and returns false if no more are wanted. */
    boolean sort(Iterable<Batch> rows, OperatorContext context, Operator next) {
        return new KeyRanges(List.of(layout::keys), directions, context.spiller())
                .sort(rows, context.task().batchRows(), next::accept);
    }
}
