package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Nothing changes a vector or its arrays once it is made, so vectors share arrays freely, and an
 * array may be longer than the vector.
 *
 * <p>Declared types can lie, so a column of any type may be a {@link NullVector} or an {@link ObjectVector}, or hold
 * another kind. A kernel has a loop for the vector that it expects, and goes through {@link #get} for any other.
 *
 * <p>A {@link DictionaryVector} and a {@link LazyVector} are encoded, and all others are flat. Only code that asks for
 * {@link Batch#encoded} meets an encoded vector.
 */
public sealed interface Vector
        permits NullVector,
                NumberVector,
                FixedPointVector,
                BytesVector,
                TupleVector,
                BagVector,
                MapVector,
                ObjectVector,
                DictionaryVector,
                LazyVector {
    int size();

    boolean isNull(int row);

    /** The value in the boxed form that {@code Values} describes. */
    @Nullable
    Object get(int row);

    /** The first {@code count} of the listed rows as a flat vector, where a negative number gives null. */
    Vector gather(int[] rows, int count);

    /**
     * Like {@link #gather}, for rows that are not negative and never descend. It keeps a dictionary. The fields of tuples
     * become lazy, so the list must never change afterwards.
     */
    default Vector select(int[] rows, int count) {
        return gather(rows, count);
    }

    /** A copy of the rows from one up to another. It keeps a dictionary. */
    default Vector slice(int from, int to) {
        return gather(Rows.range(from, to), to - from);
    }

    /** The same values, flat or with a dictionary. */
    default Vector loaded() {
        return this;
    }

    default Vector flat() {
        return this;
    }

    /** About how many bytes the values take, not counting the rest of any array that they share. */
    long bytes();
}
