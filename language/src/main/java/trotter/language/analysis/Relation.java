package trotter.language.analysis;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Expressions;
import trotter.language.parser.Keywords;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.Schema;

/**
 * A plan, with the name and schema that the script knows it by.
 *
 * @param name what GROUP calls its bag and JOIN puts before its fields; {@code b = a;} does not change it
 * @param schema the plan's, except after FLATTEN of untyped data, whose rows may be wider or narrower than declared
 * @param block the nested aliases of a FOREACH
 */
record Relation(
        String name, Plan plan, Schema schema, @Nullable NestedBlock block) {
    /** Its fields, as an expression names them. */
    FieldScope row() {
        return new FieldScope(shown(), schema, null);
    }

    /** What messages call it: its alias, {@code @}, or the start of an operator in parentheses. */
    String shown() {
        if (Keywords.isWritable(name)) {
            return name;
        }
        if (name.equals(Environment.UNNAMED)) {
            return "@";
        }
        Matcher start = Pattern.compile("\\w+(?: +\\$?\\w+)?")
                .matcher(plan.label().span().text());
        return "(" + (start.find() ? start.group() + " " : "") + "...)";
    }

    /** The plan with each row padded or cut to the schema, for operators that put other columns after its own. */
    Plan regularPlan() {
        return plan.schema().known() == schema.known()
                ? plan
                : new Project(plan, Expressions.row(schema), schema, plan.label());
    }
}
