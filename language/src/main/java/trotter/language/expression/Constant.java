package trotter.language.expression;

import org.jspecify.annotations.Nullable;
import trotter.language.type.Type;

/** A value in its boxed form. */
public record Constant(@Nullable Object value, Type type) implements Leaf {

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.constant(this);
    }
}
