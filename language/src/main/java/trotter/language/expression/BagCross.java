package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** A nested CROSS. */
public record BagCross(List<Expression> bags, Type type) implements Expression {

    @Override
    public List<Expression> children() {
        return bags;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagCross(children, type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagCross(this);
    }
}
