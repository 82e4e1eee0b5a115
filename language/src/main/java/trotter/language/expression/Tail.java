package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** The fields of the current row from a position on, as a tuple: {@code *} and {@code $1 ..} without a schema. */
public record Tail(int from, Type type) implements Expression {

    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.tail(this);
    }
}
