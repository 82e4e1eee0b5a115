package trotter.language.expression;

import java.util.List;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Both operands have the type of the result. */
public record Arithmetic(Operator operator, Expression left, Expression right, Span span) implements Expression {
    /** Named as in Pig Latin by {@link #symbol}. */
    public enum Operator {
        ADD("+"),
        SUBTRACT("-"),
        MULTIPLY("*"),
        DIVIDE("/"),
        MODULO("%");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    /** Whether some operands make it overflow, or take the remainder of a division by zero. */
    public boolean mayFail() {
        boolean safeDivisor = right instanceof Constant constant
                && constant.value() instanceof Number divisor
                && divisor.longValue() > 0;
        return switch (operator) {
            case MODULO -> !safeDivisor;
            case DIVIDE -> overflows(type()) && !safeDivisor;
            case ADD, SUBTRACT, MULTIPLY -> overflows(type());
        };
    }

    static boolean overflows(Type type) {
        return type.kind() == Kind.INT || type.kind() == Kind.LONG;
    }

    @Override
    public Type type() {
        return left.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(left, right);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Arithmetic(operator, children.get(0), children.get(1), span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.arithmetic(this);
    }
}
