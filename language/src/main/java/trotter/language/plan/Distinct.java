package trotter.language.plan;

import java.util.List;
import trotter.language.type.Schema;

/** Removes duplicate rows. */
public record Distinct(Plan input, Distribution distribution, Label label) implements Plan {

    @Override
    public Schema schema() {
        return input.schema();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Distinct(inputs.get(0), distribution, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.distinct(this);
    }
}
