package trotter.language.expression;

import java.util.List;

/** The OR of equalities with constants that have the operand's kind or are null. */
public record InList(Expression operand, List<Constant> values) implements Condition, UnaryOperation {

    @Override
    public Expression withChildren(List<Expression> children) {
        return new InList(children.get(0), values);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.inList(this);
    }
}
