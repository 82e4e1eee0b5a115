package trotter.language.expression;

import java.util.List;

/** A nested ORDER. Rows that tie keep their order. */
public record BagSort(Expression bag, List<SortKey> keys) implements BagOperator {

    @Override
    public List<Expression> bodies() {
        return SortKey.values(keys);
    }

    @Override
    public Expression withBodies(List<Expression> bodies) {
        return new BagSort(bag, SortKey.withValues(keys, bodies));
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagSort(children.get(0), keys);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagSort(this);
    }
}
