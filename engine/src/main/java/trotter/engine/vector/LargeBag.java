package trotter.engine.vector;

import java.util.Iterator;
import java.util.NoSuchElementException;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** A bag that need not fit in memory. It stays boxed in an {@link ObjectVector}, and is read a batch at a time. */
public interface LargeBag extends Bag {
    /** Its rows in order, as often as wanted. */
    Iterable<Batch> batches();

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
