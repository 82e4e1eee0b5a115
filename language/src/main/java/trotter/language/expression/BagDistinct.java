package trotter.language.expression;

import java.util.List;

/** A nested DISTINCT. */
public record BagDistinct(Expression bag) implements BagOperator {

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagDistinct(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagDistinct(this);
    }
}
