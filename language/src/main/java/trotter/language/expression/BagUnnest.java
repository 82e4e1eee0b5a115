package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/**
 * Does to the rows of a bag what the plan's {@code Unnest} does to those of a relation. With no columns it only turns a
 * null bag into an empty one, as a nested FOREACH must.
 */
public record BagUnnest(Expression bag, List<Integer> columns, Type type) implements BagOperator {

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagUnnest(children.get(0), columns, type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagUnnest(this);
    }
}
