package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** Null if the tuple is null or too short. */
public record TupleField(Expression tuple, int index, Type type) implements Expression {

    @Override
    public List<Expression> children() {
        return List.of(tuple);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new TupleField(children.get(0), index, type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.tupleField(this);
    }
}
