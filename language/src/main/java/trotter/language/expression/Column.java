package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** A field of the current row. Null where the row is too short to have it. */
public record Column(int index, Type type) implements Expression {

    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.column(this);
    }
}
