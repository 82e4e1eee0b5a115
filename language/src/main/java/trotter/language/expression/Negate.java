package trotter.language.expression;

import java.util.List;
import trotter.language.source.Span;
import trotter.language.type.Type;

/** Minus a number. */
public record Negate(Expression operand, Span span) implements UnaryOperation {

    /** The least int and the least long have no opposite. */
    public boolean mayFail() {
        return Arithmetic.overflows(type());
    }

    @Override
    public Type type() {
        return operand.type();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Negate(children.get(0), span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.negate(this);
    }
}
