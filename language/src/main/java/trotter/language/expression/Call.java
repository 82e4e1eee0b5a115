package trotter.language.expression;

import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.source.Span;
import trotter.language.type.Type;

/** A function call, with arguments already cast as the binding asks. */
public record Call(Binding function, List<Expression> arguments, Span span) implements Expression {

    @Override
    public Type type() {
        return function.result().type();
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Call(function, children, span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.call(this);
    }
}
