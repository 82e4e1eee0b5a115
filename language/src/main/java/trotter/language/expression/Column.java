package trotter.language.expression;

import org.jspecify.annotations.Nullable;
import trotter.language.type.Type;

/** A field of the current row. Null where the row is too short to have it. */
public record Column(int index, Type type) implements Leaf {

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.column(this);
    }

    /** Written out, since the first call of a generated one takes over ten milliseconds. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && index == column.index && type.equals(column.type);
    }

    @Override
    public int hashCode() {
        return index;
    }
}
