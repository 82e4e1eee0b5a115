package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;
import trotter.language.type.Schema;

/** Sorts by the keys and puts each row's rank before it. With no keys it numbers the rows in their order. */
public record Rank(Plan input, List<SortKey> keys, boolean dense, Schema schema, Label label) implements UnaryPlan {

    @Override
    public List<Expression> expressions() {
        return SortKey.values(keys);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Rank(input, SortKey.map(keys, change), dense, schema, label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Rank(inputs.get(0), keys, dense, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.rank(this);
    }
}
