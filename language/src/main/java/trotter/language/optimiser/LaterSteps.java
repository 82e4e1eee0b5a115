package trotter.language.optimiser;

import java.util.function.Predicate;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;

/** What the steps that follow a node do with its rows. */
record LaterSteps(RuleContext context, ConstantFolding constants) {
    /** It keeps the cost of a long script linear. */
    private static final int MOST_STEPS = 24;

    /**
     * Whether the rows in which some value is null are sure to be dropped before a user's code or an output sees them.
     *
     * @param isValue whether an expression over the node's rows gives that value
     */
    boolean dropNulls(Plan node, Predicate<Expression> isValue) {
        Plan plan = context.asBefore(node);
        Predicate<Expression> test = isValue;
        for (int step = 0; step < MOST_STEPS; step++) {
            Plan reader = context.onlyReader(plan);
            if (reader == null || !Effects.arePure(reader.expressions())) {
                return false;
            }
            Predicate<Expression> here = test;
            KnownColumns nulls = KnownColumns.nullWhere(here, constants);
            if (reader instanceof Project project && Inlining.isPossible(project.fields())) {
                test = value -> value instanceof Column column
                        && column.index() < project.fields().size()
                        && here.test(project.fields().get(column.index()));
            } else if (reader instanceof Join join && join.distribution().partitioner() == null) {
                int side = 0;
                while (join.sides().get(side).input() != plan) {
                    side++;
                }
                Join.Side own = join.sides().get(side);
                if (!own.preserved() && own.keys().stream().anyMatch(nulls::givesNull)) {
                    return true;
                } else if (join.isPadded(side)) {
                    return false;
                }
                JoinColumns columns = JoinColumns.of(join, side);
                test = value -> value instanceof Column column
                        && columns.test(column.index())
                        && here.test(Conditions.shifted(column, columns.from()));
            } else if (!(reader instanceof Filter filter)) {
                return false;
            } else if (nulls.rejects(filter.condition())) {
                return true;
            }
            plan = reader;
        }
        return false;
    }
}
