package trotter.language.expression;

import java.util.List;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Three-valued and lazy: an operand is evaluated only for rows that no earlier one made false. */
public record And(List<Expression> operands) implements Expression {

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return operands;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new And(children);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.and(this);
    }
}
