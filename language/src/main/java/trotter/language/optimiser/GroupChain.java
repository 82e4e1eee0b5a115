package trotter.language.optimiser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;

/**
 * The filters and projections that follow a group, restated over the group's own columns. No other node reads any of
 * them but the last, though others may read the group.
 *
 * @param steps as they stand in the plan, in the order in which they run
 * @param filters each on the group itself
 * @param fields the last step's columns
 */
record GroupChain(Group group, List<Plan> steps, List<Filter> filters, List<Expression> fields) {
    /** It keeps the cost of a long script linear. */
    private static final int MOST_STEPS = 32;

    /** Null if the steps lead to no group that passes the test, or cannot be restated. */
    static @Nullable GroupChain endingAt(Plan last, Predicate<Group> wanted, RuleContext context) {
        Deque<Plan> steps = new ArrayDeque<>();
        Plan input = last;
        while ((input instanceof Filter || input instanceof Project)
                && steps.size() < MOST_STEPS
                && (input == last || !context.isShared(input))) {
            steps.addFirst(input);
            input = input.inputs().get(0);
        }
        if (!(input instanceof Group group) || !wanted.test(group)) {
            return null;
        }
        List<Filter> filters = new ArrayList<>();
        List<Expression> fields = Expressions.row(group.schema());
        boolean projected = false;
        for (Plan step : steps) {
            List<Expression> restated = projected
                    ? step.expressions().stream().map(Inlining.of(fields)).toList()
                    : step.expressions();
            if (projected && !restated.stream().allMatch(Equivalence::isSmall)) {
                return null;
            } else if (step instanceof Filter) {
                filters.add(new Filter(group, restated.get(0), step.label()));
            } else if (step == last || (Inlining.isPossible(restated) && Effects.arePure(restated))) {
                fields = restated;
                projected = true;
            } else {
                return null;
            }
        }
        return new GroupChain(group, List.copyOf(steps), filters, fields);
    }

    /** Whether the group and the steps may work on fewer rows, because they run no user's code and have one reader. */
    boolean mayLoseGroups(RuleContext context) {
        return !context.isShared(group)
                && Effects.isPure(group)
                && steps.stream().allMatch(step -> Effects.arePure(step.expressions()));
    }

    /** How the filters, and all fields but the given ones, use the group's bags. */
    BagUses bagUses(List<Integer> ignored) {
        BagUses uses = new BagUses(group.bagColumns(), group.sides().size() == 1);
        filters.forEach(filter -> uses.add(filter.condition(), filter == filters.get(0)));
        for (int i = 0; i < fields.size(); i++) {
            if (!ignored.contains(i)) {
                uses.add(fields.get(i), filters.isEmpty());
            }
        }
        return uses;
    }

    /** The filters and fields over a copy of the group that folds aggregates. */
    GroupChain restated(FoldedGroup folded) {
        Group copy = folded.group();
        return new GroupChain(
                copy,
                steps,
                filters.stream()
                        .map(filter -> new Filter(copy, folded.restate(filter.condition()), filter.label()))
                        .toList(),
                fields.stream().map(folded::restate).toList());
    }

    /** The steps as they stand, on another group with the same columns. */
    Plan over(Plan other) {
        Plan rows = other;
        for (Plan step : steps) {
            rows = step.withInputs(List.of(rows));
        }
        return rows;
    }

    /** Records that a new projection does the work of those in the chain, and returns it. */
    Plan mergedInto(Project project, RuleContext context) {
        for (Plan step : steps) {
            if (step instanceof Project && step.label() != project.label()) {
                context.merge(step, project);
            }
        }
        return project;
    }
}
