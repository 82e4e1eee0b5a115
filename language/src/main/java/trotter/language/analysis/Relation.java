package trotter.language.analysis;

import org.jspecify.annotations.Nullable;
import trotter.language.expression.Expressions;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.Schema;

/**
 * A plan as the script sees it.
 *
 * @param name what GROUP calls its bag and JOIN puts before its fields; {@code b = a;} does not change it
 * @param schema the plan's, except after FLATTEN of untyped data, whose rows may be wider or narrower than declared
 * @param block the nested aliases of a FOREACH
 */
record Relation(
        String name, Plan plan, Schema schema, @Nullable Block block) {
    /** Its fields, as an expression names them. */
    Row row() {
        return new Row(name, schema, null);
    }

    /** The plan with each row padded or cut to the schema, for operators that put other columns after its own. */
    Plan regularPlan() {
        return plan.schema().known() == schema.known()
                ? plan
                : new Project(plan, Expressions.row(schema), schema, plan.label());
    }
}
