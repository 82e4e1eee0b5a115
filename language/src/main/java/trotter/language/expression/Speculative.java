package trotter.language.expression;

import java.util.List;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/**
 * An early copy of a pure condition that may warn or fail. It does neither: where the condition would, this is true for
 * the whole batch. It stands only as a conjunct of a filter, and a later filter applies the condition itself.
 */
public record Speculative(Expression condition) implements Expression {
    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(condition);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Speculative(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.speculative(this);
    }
}
