package trotter.language.expression;

import java.util.List;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Null stays null. */
public record Not(Expression operand) implements Expression {

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(operand);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Not(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.not(this);
    }
}
