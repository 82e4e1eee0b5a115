package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** A tuple, never null, of the fields' values. */
public record MakeTuple(List<Expression> fields, Type type) implements Expression {
    // A sublist cannot be serialised.
    public MakeTuple {
        fields = List.copyOf(fields);
    }

    @Override
    public List<Expression> children() {
        return fields;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new MakeTuple(children, type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.makeTuple(this);
    }
}
