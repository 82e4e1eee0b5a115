package trotter.language.plan;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;
import trotter.language.type.Schema;

/**
 * Brings the rows of each partition together, sorts them, and adds a column for each call after their own. Null keys are
 * equal, and rows that tie keep their order. The input has a schema, and every key is one of its columns.
 */
public record Window(
        Plan input,
        List<Column> partitionKeys,
        List<SortKey> orderKeys,
        List<WindowCall> calls,
        Schema schema,
        Label label)
        implements UnaryPlan {
    @Override
    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(partitionKeys);
        all.addAll(SortKey.values(orderKeys));
        calls.forEach(call -> all.addAll(call.arguments()));
        return all;
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Window(inputs.get(0), partitionKeys, orderKeys, calls, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.window(this);
    }
}
