package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;

/** The leading rows. The count is a long that reads no column. */
public record Limit(Plan input, Expression count, Label label) implements UnaryPlan {

    @Override
    public List<Expression> expressions() {
        return List.of(count);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Limit(input, change.apply(count), label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Limit(inputs.get(0), count, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.limit(this);
    }
}
