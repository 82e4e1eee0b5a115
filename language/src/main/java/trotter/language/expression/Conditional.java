package trotter.language.expression;

import java.util.List;
import java.util.stream.Stream;
import trotter.language.type.Type;

/**
 * A bincond or CASE, evaluated lazily. The first null condition makes the result null.
 *
 * @param results one for each condition, then one for when none holds
 */
public record Conditional(List<Expression> conditions, List<Expression> results, Type type) implements Expression {
    // A sublist cannot be serialised.
    public Conditional {
        conditions = List.copyOf(conditions);
        results = List.copyOf(results);
    }

    @Override
    public List<Expression> children() {
        return Stream.concat(conditions.stream(), results.stream()).toList();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Conditional(
                children.subList(0, conditions.size()), children.subList(conditions.size(), children.size()), type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.conditional(this);
    }
}
