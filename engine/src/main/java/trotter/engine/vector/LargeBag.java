package trotter.engine.vector;

import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** A bag that need not fit in memory. It stays boxed in an {@link ObjectVector}, and is read a batch at a time. */
public interface LargeBag extends Bag {
    /** Its rows in order, as often as wanted. */
    Iterable<Batch> batches();

    /** About how many bytes its rows would take in memory. */
    long bytes();

    /** Whether rows hold any such bag, at any depth. */
    static boolean isWithin(Batch rows) {
        for (Vector column : rows.columns()) {
            if (isWithin(column)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWithin(Vector column) {
        if (column instanceof TupleVector tuples) {
            return isWithin(tuples.fields());
        } else if (column instanceof BagVector bags) {
            return isWithin(bags.rows());
        } else if (column instanceof MapVector maps) {
            return isWithin(maps.entries());
        }
        for (int i = 0; column instanceof ObjectVector && i < column.size(); i++) {
            if (isOrHolds(column.get(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOrHolds(@Nullable Object value) {
        return value instanceof LargeBag
                || ((value instanceof Tuple || value instanceof Bag || value instanceof Map)
                        && isWithin(VectorBuilder.of(value)));
    }

    /** Whether a column holds any such bag. */
    static boolean isIn(Vector column) {
        if (column instanceof ObjectVector boxed) {
            for (int i = 0; i < boxed.size(); i++) {
                if (boxed.get(i) instanceof LargeBag) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    default Iterator<Tuple> iterator() {
        Iterator<Batch> batches = batches().iterator();
        return new Iterator<>() {
            private Batch batch = Batch.of(0);
            private int row;

            @Override
            public boolean hasNext() {
                while (row == batch.size() && batches.hasNext()) {
                    batch = batches.next();
                    row = 0;
                }
                return row < batch.size();
            }

            @Override
            public Tuple next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return batch.row(row++);
            }
        };
    }
}
