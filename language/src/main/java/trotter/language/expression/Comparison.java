package trotter.language.expression;

import java.util.List;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Both operands have the same kind. Null if either is null. */
public record Comparison(Operator operator, Expression left, Expression right) implements Expression {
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
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(left, right);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Comparison(operator, children.get(0), children.get(1));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.comparison(this);
    }
}
