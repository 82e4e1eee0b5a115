package trotter.language.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;

/**
 * Drops rows that cannot be among the {@code count} leading ones of their group, by the first key of a sort. It may keep
 * any others, and keeps their order.
 */
public record GroupLimit(Plan input, List<Expression> groupKeys, SortKey key, int count, Label label)
        implements UnaryPlan {
    @Override
    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(groupKeys);
        all.add(key.value());
        return all;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new GroupLimit(input, groupKeys.stream().map(change).toList(), key.map(change), count, label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new GroupLimit(inputs.get(0), groupKeys, key, count, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.groupLimit(this);
    }
}
