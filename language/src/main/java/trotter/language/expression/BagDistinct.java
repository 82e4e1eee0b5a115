package trotter.language.expression;

import java.util.List;

/**
 * A nested DISTINCT.
 *
 * @param sorted whether the rows come in ascending order, as Apache Pig's do. Otherwise any order will do
 */
public record BagDistinct(Expression bag, boolean sorted) implements BagOperator {
    public BagDistinct(Expression bag) {
        this(bag, true);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagDistinct(children.get(0), sorted);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagDistinct(this);
    }
}
