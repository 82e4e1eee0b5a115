package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** A nested ORDER. Rows that tie keep their order. */
public record BagSort(Expression bag, List<SortKey> keys) implements Expression {

    @Override
    public Type type() {
        return bag.type();
    }

    @Override
    public List<Expression> bodies() {
        return SortKey.values(keys);
    }

    @Override
    public Expression withBodies(List<Expression> bodies) {
        return new BagSort(bag, SortKey.withValues(keys, bodies));
    }

    @Override
    public List<Expression> children() {
        return List.of(bag);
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
