package trotter.language.expression;

import trotter.language.type.Type;

/** A field of the current row. Null where the row is too short to have it. */
public record Column(int index, Type type) implements Leaf {

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.column(this);
    }
}
