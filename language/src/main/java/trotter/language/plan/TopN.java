package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;

/** The leading rows of a sort, found without sorting the rest. */
public record TopN(Plan input, List<SortKey> keys, int count, Label label) implements UnaryPlan {

    @Override
    public List<Expression> expressions() {
        return SortKey.values(keys);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new TopN(input, SortKey.map(keys, change), count, label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new TopN(inputs.get(0), keys, count, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.topN(this);
    }
}
