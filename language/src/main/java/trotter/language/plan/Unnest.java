package trotter.language.plan;

import java.util.List;
import trotter.language.type.Schema;

/**
 * The row-multiplying half of FLATTEN. Each row is repeated for every combination of the items in the given columns,
 * the last column varying fastest, and each of those columns then holds one item as a tuple: a bag's row or a map's key
 * and value. An empty bag or map drops the row. A null or a tuple stays; any other value becomes a tuple of one field.
 */
public record Unnest(Plan input, List<Integer> columns, Schema schema, Label label) implements UnaryPlan {

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Unnest(inputs.get(0), columns, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.unnest(this);
    }
}
