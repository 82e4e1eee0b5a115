package trotter.language.plan;

import java.util.List;
import trotter.language.type.Schema;

/** The rows of every input, which already have the layout and types of a known schema. */
public record Union(List<Plan> inputs, Schema schema, Label label) implements Plan {

    @Override
    public List<Plan> inputs() {
        return inputs;
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Union(inputs, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.union(this);
    }
}
