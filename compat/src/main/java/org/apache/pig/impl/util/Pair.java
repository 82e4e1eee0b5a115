package org.apache.pig.impl.util;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two values. */
public class Pair<T, U> implements Serializable {
    private static final long serialVersionUID = 1;

    public T first;
    public U second;

    public Pair(T first, U second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pair<?, ?> pair
                && Objects.equals(first, pair.first)
                && Objects.equals(second, pair.second);
    }

    @Override
    public int hashCode() {
        return Objects.hash(first, second);
    }

    @Override
    public String toString() {
        return "[" + first + "," + second + "]";
    }
}
