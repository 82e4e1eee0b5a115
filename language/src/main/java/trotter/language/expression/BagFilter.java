package trotter.language.expression;

import java.util.List;

/** A nested FILTER. Like every nested operator, it reads a null bag as an empty one. */
public record BagFilter(Expression bag, Expression condition) implements BagOperator {

    @Override
    public List<Expression> bodies() {
        return List.of(condition);
    }

    @Override
    public Expression withBodies(List<Expression> bodies) {
        return new BagFilter(bag, bodies.get(0));
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagFilter(children.get(0), condition);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagFilter(this);
    }
}
