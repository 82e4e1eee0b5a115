package trotter.language.expression;

import java.util.List;
import trotter.language.source.Span;

/** A nested LIMIT. The count is a long, computed from the outer row. */
public record BagLimit(Expression bag, Expression count, Span span) implements BagOperator {

    @Override
    public List<Expression> children() {
        return List.of(bag, count);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagLimit(children.get(0), children.get(1), span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagLimit(this);
    }
}
