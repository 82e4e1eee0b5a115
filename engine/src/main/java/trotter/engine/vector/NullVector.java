package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/** Nothing but nulls. It also stands for a column that no later step reads. */
public record NullVector(int size) implements Vector {
    @Override
    public boolean isNull(int row) {
        return true;
    }

    @Override
    public @Nullable Object get(int row) {
        return null;
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return new NullVector(count);
    }

    @Override
    public long bytes() {
        return 0;
    }
}
