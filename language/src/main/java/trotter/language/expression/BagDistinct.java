package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** A nested DISTINCT. */
public record BagDistinct(Expression bag) implements Expression {

    @Override
    public Type type() {
        return bag.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(bag);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagDistinct(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagDistinct(this);
    }
}
