package trotter.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/** Builds an {@link ObjectVector}. */
final class ObjectBuilder extends ColumnBuilder {
    private @Nullable Object[] values = new Object[0];
    private long bytes;

    @Override
    public void addNull() {
        add(null);
    }

    @Override
    public Vector build() {
        return new ObjectVector(size, values);
    }

    @Override
    @Nullable
    Kind kind() {
        return null;
    }

    @Override
    void addBoxed(Object value) {
        add(value);
    }

    @Override
    void append(Vector vector, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            add(vector.get(rows[i]));
        }
    }

    @Override
    long bytes() {
        return bytes;
    }

    private void add(@Nullable Object value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, grown(size, size + 1L));
        }
        values[size++] = value;
        bytes += ObjectVector.bytesOf(value);
    }
}
