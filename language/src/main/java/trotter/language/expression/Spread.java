package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/**
 * Splices a tuple's fields, however many it has, into the enclosing list: that of a projection, a {@link MakeTuple} or
 * a {@link Call}. It is valid nowhere else. A null, or a value that is no tuple, counts as one field.
 */
public record Spread(Expression tuple) implements Expression {

    @Override
    public Type type() {
        return tuple.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(tuple);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Spread(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.spread(this);
    }
}
