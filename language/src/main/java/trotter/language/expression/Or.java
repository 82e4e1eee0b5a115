package trotter.language.expression;

import java.util.List;

/** Three-valued and lazy: an operand is evaluated only for rows that no earlier one made true. */
public record Or(List<Expression> operands) implements Condition {

    @Override
    public List<Expression> children() {
        return operands;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Or(children);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.or(this);
    }
}
