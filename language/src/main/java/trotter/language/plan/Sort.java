package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;

/** ORDER. Rows that tie keep their order. */
public record Sort(Plan input, List<SortKey> keys, Distribution distribution, Label label) implements UnaryPlan {

    @Override
    public List<Expression> expressions() {
        return SortKey.values(keys);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Sort(input, SortKey.map(keys, change), distribution, label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Sort(inputs.get(0), keys, distribution, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.sort(this);
    }
}
