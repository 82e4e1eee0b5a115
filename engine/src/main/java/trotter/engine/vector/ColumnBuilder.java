package trotter.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/** Collects values into one form of vector. The vector shares its arrays, and so is valid only until {@link #clear}. */
public abstract sealed class ColumnBuilder
        permits NumberBuilder, FixedPointBuilder, BytesBuilder, TupleBuilder, BagBuilder, ObjectBuilder {
    int size;
    private boolean @Nullable [] nulls;

    public final int size() {
        return size;
    }

    public abstract void addNull();

    public abstract Vector build();

    /** The kind that it holds; null for any. */
    abstract @Nullable Kind kind();

    /** Adds a boxed value of its kind. */
    abstract void addBoxed(Object value);

    /** Adds {@code rows[from]} up to {@code rows[to]} of a vector of its kind. */
    abstract void append(Vector vector, int[] rows, int from, int to);

    /** Adds every row of a vector of its kind. */
    void append(Vector vector) {
        append(vector, Rows.range(0, vector.size()), 0, vector.size());
    }

    /** Forgets its values, and returns whether it can take others in the same arrays. */
    boolean clear() {
        size = 0;
        nulls = null;
        return false;
    }

    /** About how much heap it holds. */
    abstract long bytes();

    final void markNull(int row) {
        flags(row + 1)[row] = true;
    }

    /** Carries over the null flags of rows that are about to be appended. */
    final void markNulls(boolean @Nullable [] source, int[] rows, int from, int to) {
        if (source != null) {
            for (int i = from; i < to; i++) {
                if (source[rows[i]]) {
                    markNull(size + i - from);
                }
            }
        }
    }

    /** Carries over the null flags of a vector that is about to be appended. */
    final void markNulls(boolean @Nullable [] source, int count) {
        if (source != null && count > 0) {
            System.arraycopy(source, 0, flags(size + count), size, count);
        }
    }

    private boolean[] flags(int count) {
        if (nulls == null) {
            nulls = new boolean[grown(0, count)];
        } else if (count > nulls.length) {
            nulls = Arrays.copyOf(nulls, grown(nulls.length, count));
        }
        return nulls;
    }

    final boolean @Nullable [] nulls() {
        return nulls == null || nulls.length >= size ? nulls : Arrays.copyOf(nulls, size);
    }

    /** The next length of an array that must hold {@code needed} items. */
    static int grown(int length, long needed) {
        int longest = Integer.MAX_VALUE - 32;
        if (needed > longest) {
            throw new OutOfMemoryError("more than 2 GB in one column of one batch");
        }
        return (int) Math.min(longest, Math.max(Math.max(16, needed), 2L * length));
    }
}
