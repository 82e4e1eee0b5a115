package trotter.language.plan;

import java.util.List;

/** Removes duplicate rows. */
public record Distinct(Plan input, Distribution distribution, Label label) implements UnaryPlan {

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Distinct(inputs.get(0), distribution, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.distinct(this);
    }
}
