package trotter.engine.expression;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Column;
import trotter.language.type.Kind;

/**
 * The rows that an expression is evaluated on: a whole batch, or the rows of one that reach a {@link Branch}. Their
 * columns are gathered only when read.
 */
final class Frame {
    private final Batch batch;
    private final @Nullable Frame parent;
    /** Which rows of the parent frame these are. */
    private final int[] picked;

    private final int size;
    private final @Nullable Vector[] gathered;
    private @Nullable Map<Node, Vector> remembered;

    Frame(Batch batch) {
        this(batch, null, new int[0], batch.size());
    }

    private Frame(Batch batch, @Nullable Frame parent, int[] picked, int size) {
        this.batch = batch;
        this.parent = parent;
        this.picked = picked;
        this.size = size;
        this.gathered = new Vector[parent == null ? 0 : batch.columnCount()];
    }

    int size() {
        return size;
    }
    /** The listed rows, which ascend and must not change while the new frame is in use. */
    Frame select(int[] rows, int count) {
        return count == size ? this : new Frame(batch, this, rows, count);
    }

    /** It may be encoded. */
    Vector column(int index) {
        if (index >= batch.columnCount()) {
            return new NullVector(size);
        }
        if (parent == null) {
            return batch.encoded(index);
        }
        Vector column = gathered[index];
        if (column == null) {
            column = parent.column(index).select(picked, size);
            gathered[index] = column;
        }
        return column;
    }

    Batch tail(int from) {
        return parent == null ? batch.tail(from) : parent.tail(from).gather(picked, size);
    }
    /** Whether a column holds only unboxed simple values of its declared kind. */
    boolean holdsDeclared(Column column) {
        Vector values = batch.column(column.index());
        Kind kind = column.type().kind();
        return values instanceof NullVector
                || (values instanceof NumberVector numbers && numbers.kind() == kind)
                || (values instanceof BytesVector text && text.kind() == kind);
    }
    /** The node's cached values in this frame or an enclosing one, or null. */
    @Nullable
    Vector recall(Node node) {
        Vector values = remembered == null ? null : remembered.get(node);
        if (values != null || parent == null) {
            return values;
        }
        Vector all = parent.recall(node);
        return all == null ? null : all.gather(picked, size);
    }

    void remember(Node node, Vector values) {
        if (remembered == null) {
            remembered = new IdentityHashMap<>();
        }
        remembered.put(node, values);
    }
}
