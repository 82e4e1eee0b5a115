package trotter.language.expression;

import java.util.List;

/** Null stays null. */
public record Not(Expression operand) implements Condition, UnaryOperation {

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Not(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.not(this);
    }
}
