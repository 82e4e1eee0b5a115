package trotter.language.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Type;

/** A value in its boxed form. */
public record Constant(@Nullable Object value, Type type) implements Expression {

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
        return visitor.constant(this);
    }
}
