package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;

/** Keeps the rows for which the condition is true. */
public record Filter(Plan input, Expression condition, Label label) implements UnaryPlan {

    @Override
    public List<Expression> expressions() {
        return List.of(condition);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Filter(input, change.apply(condition), label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Filter(inputs.get(0), condition, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.filter(this);
    }
}
