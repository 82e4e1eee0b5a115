package trotter.language.expression;

import java.util.List;
import trotter.language.source.Span;

/** Whether a whole chararray matches a regular expression. */
public record Matches(Expression text, Expression pattern, Span span) implements Condition {

    @Override
    public List<Expression> children() {
        return List.of(text, pattern);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Matches(children.get(0), children.get(1), span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.matches(this);
    }
}
