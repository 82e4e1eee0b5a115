package trotter.language.expression;

import java.util.List;
import trotter.language.source.Span;
import trotter.language.type.Type;

/** Converts by the value's real type. Bytes are read by the caster in the operand's type. */
public record Cast(Expression operand, Type type, Span span) implements Expression {

    @Override
    public List<Expression> children() {
        return List.of(operand);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Cast(children.get(0), type, span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.cast(this);
    }
}
