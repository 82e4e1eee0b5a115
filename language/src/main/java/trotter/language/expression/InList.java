package trotter.language.expression;

import java.util.List;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** The OR of equalities with constants that have the operand's kind or are null. */
public record InList(Expression operand, List<Constant> values) implements Expression {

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
        return new InList(children.get(0), values);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.inList(this);
    }
}
