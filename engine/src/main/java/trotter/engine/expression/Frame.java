package trotter.engine.expression;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/**
 * The rows that an expression is evaluated on: a whole batch, or those rows of another frame that conditions have let
 * through. Their columns are copied or decoded only when read.
 */
final class Frame implements Selector.Selection {
    private final Frame parent;

    /** Which rows of the parent frame these are. */
    private final int[] picked;

    private final int size;

    private final Attempt attempt;

    private @Nullable Batch batch;
    private @Nullable Map<Object, Vector> remembered;

    /** A whole batch, which is its own parent. */
    Frame(Batch batch, Attempt attempt) {
        this.parent = this;
        this.picked = new int[0];
        this.size = batch.size();
        this.attempt = attempt;
        this.batch = batch;
    }

    private Frame(Frame parent, int[] picked, int size) {
        this.parent = parent;
        this.picked = picked;
        this.size = size;
        this.attempt = parent.attempt;
    }

    int size() {
        return size;
    }

    Attempt attempt() {
        return attempt;
    }

    /** The listed rows, which ascend. The list must never change afterwards. */
    Frame select(int[] rows, int count) {
        return count == size ? this : new Frame(this, rows, count);
    }

    /** The first so many rows. */
    Frame head(int count) {
        return count == size ? this : select(Rows.range(0, count), count);
    }

    /** The rows whose flag has a value. */
    Frame where(boolean[] flags, boolean wanted) {
        int[] rows = new int[size];
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[count] = i;
            count += flags[i] ^ wanted ? 0 : 1;
        }
        return select(rows, count);
    }

    @Override
    public Batch batch() {
        if (batch == null) {
            batch = parent.batch().select(picked, size);
        }
        return batch;
    }

    @Override
    public int[] rows() {
        Frame whole = this;
        while (whole.parent != whole) {
            whole = whole.parent;
        }
        return rowsIn(whole);
    }

    /** The numbers of these rows in a frame that they were selected from. */
    int[] rowsIn(Frame ancestor) {
        if (ancestor == this) {
            return Rows.range(0, size);
        }
        int[] rows = picked;
        for (Frame frame = parent; frame != ancestor; frame = frame.parent) {
            rows = Rows.select(frame.picked, rows, size);
        }
        return rows;
    }

    /** What was remembered under a key in this frame or an enclosing one, or null. */
    @Nullable
    Vector recall(Object key) {
        for (Frame frame = this; ; frame = frame.parent) {
            Vector values = frame.remembered == null ? null : frame.remembered.get(key);
            if (values != null) {
                return frame == this ? values : values.select(rowsIn(frame), size);
            } else if (frame.parent == frame) {
                return null;
            }
        }
    }

    void remember(Object key, Vector values) {
        if (remembered == null) {
            remembered = new IdentityHashMap<>(4);
        }
        remembered.put(key, values);
    }
}
