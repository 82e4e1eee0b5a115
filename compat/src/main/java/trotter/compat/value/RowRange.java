package trotter.compat.value;

import java.util.Iterator;
import java.util.stream.IntStream;
import trotter.engine.vector.Batch;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** A bag that is still a range of a batch. */
record RowRange(Batch rows, int start, int length) implements Bag {
    @Override
    public long size() {
        return length;
    }

    @Override
    public Iterator<Tuple> iterator() {
        return IntStream.range(start, start + length).mapToObj(rows::row).iterator();
    }
}
