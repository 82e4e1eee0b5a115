package trotter.engine.vector;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Objects;
import trotter.language.value.Tuple;

/** A range of a batch as tuples, each boxed only as it is read. */
final class RowList extends AbstractList<Tuple> implements Serializable {
    private static final long serialVersionUID = 1;
    private final transient Batch rows;
    private final int start;
    private final int size;

    RowList(Batch rows, int start, int size) {
        this.rows = rows;
        this.start = start;
        this.size = size;
    }

    @Override
    public Tuple get(int index) {
        return rows.row(start + Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }

    /** A constant in a plan may hold such a list, and plans are sent to tasks. */
    private Object writeReplace() {
        return new ArrayList<>(this);
    }
}
