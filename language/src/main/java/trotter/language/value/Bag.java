package trotter.language.value;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** A boxed bag. It is only ever read from start to end, so its rows need not all be in memory. */
public interface Bag extends Iterable<Tuple> {
    long size();

    /** A bag of the given rows, which must not change afterwards. */
    static Bag of(List<Tuple> rows) {
        return new Listed(rows);
    }

    /** A bag in memory. */
    record Listed(List<Tuple> rows) implements Bag, Serializable {
        @Override
        public long size() {
            return rows.size();
        }

        @Override
        public Iterator<Tuple> iterator() {
            return rows.iterator();
        }
    }
}
