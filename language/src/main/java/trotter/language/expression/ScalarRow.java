package trotter.language.expression;

import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;
import trotter.language.type.Type;

/**
 * The only row of another relation, as a tuple: null if it has none, a failure if it has several.
 *
 * @param id names the sink that computes the relation
 * @param help what the user may have meant instead, shown with that failure
 */
public record ScalarRow(int id, String alias, @Nullable String help, Type type, Span span) implements Leaf {

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.scalarRow(this);
    }
}
