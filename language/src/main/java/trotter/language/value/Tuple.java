package trotter.language.value;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A boxed row. The array is never changed. Tuples are equal as {@link Values#compare} says. */
public record Tuple(@Nullable Object[] fields) implements Serializable {
    /** Stands for a null tuple in a bag. Code that does not ask {@link #isNull} sees a row without fields. */
    public static final Tuple NULL = new Tuple(new Object[0]);

    public static Tuple of(@Nullable Object... fields) {
        return new Tuple(fields);
    }

    @SuppressWarnings("ReferenceEquality") // It equals every other row without fields.
    public boolean isNull() {
        return this == NULL;
    }

    /** This row of a bag as a value, which is null if it stands for a null tuple. */
    public @Nullable Tuple orNull() {
        return isNull() ? null : this;
    }

    public int size() {
        return fields.length;
    }

    /** Null past the end. */
    public @Nullable Object get(int index) {
        return index < fields.length ? fields[index] : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuple && Values.compare(this, other) == 0;
    }

    @Override
    public int hashCode() {
        return Values.hash(this);
    }

    @Override
    public String toString() {
        return Arrays.toString(fields);
    }
}
