package trotter.language.expression;

import java.util.List;

/** Never null itself. */
public record IsNull(Expression operand) implements Condition, UnaryOperation {

    @Override
    public Expression withChildren(List<Expression> children) {
        return new IsNull(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.isNull(this);
    }
}
