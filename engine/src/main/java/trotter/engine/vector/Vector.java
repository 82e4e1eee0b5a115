package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Nothing changes a vector or its arrays once it is made, so vectors share arrays freely, and an
 * array may be longer than the vector.
 *
 * <p>Declared types can lie, so a column of any type may be a {@link NullVector} or an {@link ObjectVector}, or hold
 * another kind. A kernel has a loop for the vector that it expects, and goes through {@link #get} for any other.
 */
public sealed interface Vector
        permits NullVector, NumberVector, BytesVector, TupleVector, BagVector, MapVector, ObjectVector {
    int size();

    boolean isNull(int row);

    /** The value in the boxed form that {@code Values} describes. */
    @Nullable
    Object get(int row);

    /** The first {@code count} of the listed rows, where a negative number gives null. */
    Vector gather(int[] rows, int count);

    /** About how many bytes the values take, not counting the rest of any array that they share. */
    long bytes();
}
