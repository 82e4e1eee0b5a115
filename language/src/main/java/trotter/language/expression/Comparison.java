package trotter.language.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/**
 * Both operands have the same kind. Null if either is null.
 *
 * @param textOrder where it stands, if it orders two untyped values, which may be numbers
 */
public record Comparison(
        Operator operator,
        Expression left,
        Expression right,
        @Nullable Span textOrder) implements Condition {
    public Comparison(Operator operator, Expression left, Expression right) {
        this(operator, left, right, null);
    }
    /** Named as in Pig Latin by {@link #symbol}. */
    public enum Operator {
        EQUAL("=="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">=");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    @Override
    public List<Expression> children() {
        return List.of(left, right);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Comparison(operator, children.get(0), children.get(1), textOrder);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.comparison(this);
    }
}
