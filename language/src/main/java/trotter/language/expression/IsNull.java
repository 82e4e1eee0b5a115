package trotter.language.expression;

import java.util.List;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Never null itself. */
public record IsNull(Expression operand) implements Expression {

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
        return new IsNull(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.isNull(this);
    }
}
