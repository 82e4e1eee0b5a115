package trotter.language.expression;

import trotter.language.type.Type;

/** The fields of the current row from a position on, as a tuple: {@code *} and {@code $1 ..} without a schema. */
public record Tail(int from, Type type) implements Leaf {

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.tail(this);
    }
}
