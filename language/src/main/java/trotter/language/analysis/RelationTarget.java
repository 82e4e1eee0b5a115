package trotter.language.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Distribution;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Union;
import trotter.language.syntax.Name;
import trotter.language.type.Schema;

/**
 * The name, label and parallelism of the relation that is being defined.
 *
 * @param parallel zero without PARALLEL
 */
record RelationTarget(String name, Label label, int parallel) {
    Relation of(Plan plan) {
        return new Relation(name, plan, plan.schema(), null);
    }

    /** A relation about which nothing is known. Its plan is a stub that never runs. */
    Relation unresolved() {
        return of(new Union(List.of(), Schema.UNRESOLVED, label));
    }

    /** The result of an operator that only picks or orders the rows of its input. */
    Relation like(Relation input, Plan plan) {
        return new Relation(name, plan, input.schema(), null);
    }

    Distribution distribution(@Nullable Name partitioner) {
        return new Distribution(parallel, partitioner == null ? null : new FunctionSpec(partitioner.text()));
    }
}
