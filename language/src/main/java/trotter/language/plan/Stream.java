package trotter.language.plan;

import java.util.List;
import trotter.language.type.Schema;

/**
 * STREAM: the rows that a command prints when it is given the input's rows. The command may do anything, so no rule
 * moves a step past it.
 *
 * @param id the same for every rewritten copy of one STREAM
 * @param schema never known, as AS is a projection after this; it carries the caster
 */
public record Stream(int id, Plan input, Command command, Schema schema, Label label) implements UnaryPlan {
    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Stream(id, inputs.get(0), command, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.stream(this);
    }
}
