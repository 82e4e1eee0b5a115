package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sort;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;

/**
 * What a condition on a step's rows demands of the rows of its inputs. This is logic alone: {@link PushFilter} decides
 * where a condition may run.
 *
 * @param byInput the conjuncts for each input, whose other rows give only rows that fail the condition
 * @param exact whether every row passes the condition once the inputs are so filtered
 */
record InputConditions(List<List<Expression>> byInput, boolean exact) {
    private static final InputConditions NONE = new InputConditions(List.of(), false);

    /** A step that runs a user's code gets none, since that code must see all its rows. */
    static InputConditions of(Plan step, Expression condition) {
        if (step instanceof Join join) {
            return join.distribution().partitioner() == null ? ofJoin(join, condition) : NONE;
        } else if (step instanceof Project project && Inlining.isPossible(project.fields())) {
            return Effects.arePure(project.fields())
                            && Expressions.readsOnly(
                                    condition,
                                    column -> column < project.fields().size())
                    ? new InputConditions(
                            List.of(List.of(Inlining.of(project.fields()).apply(condition))), true)
                    : NONE;
        } else if (step instanceof Sort
                || step instanceof Union
                || (step instanceof Filter filter && Effects.isPure(filter.condition()))) {
            return new InputConditions(Collections.nCopies(step.inputs().size(), List.of(condition)), true);
        } else if (step instanceof Unnest unnest) {
            return ofColumns(condition, column -> !unnest.columns().contains(column));
        } else if (step instanceof Distinct && Effects.isPure(step)) {
            return ofColumns(
                    condition,
                    column -> Equivalence.equalKeysAreSame(step.schema().typeAt(column)));
        }
        return step instanceof Group group && Effects.isPure(group) ? ofGroup(group, condition) : NONE;
    }

    boolean isEmpty() {
        return byInput.stream().allMatch(List::isEmpty);
    }

    boolean isHarmless() {
        return byInput.stream().flatMap(List::stream).allMatch(Effects::isHarmless);
    }

    private static InputConditions ofColumns(Expression condition, IntPredicate columns) {
        Expression implied = Conditions.implied(condition, columns);
        return implied == null ? NONE : new InputConditions(List.of(List.of(implied)), implied == condition);
    }

    /** A speculative filter might drop only some rows of a group, so only a harmless condition goes through. */
    private static InputConditions ofGroup(Group group, Expression condition) {
        Expression implied = Conditions.implied(
                condition,
                column -> column < group.keyCount()
                        && Equivalence.equalKeysAreSame(group.schema().typeAt(column)));
        if (implied == null || !group.sides().stream().allMatch(side -> Inlining.isPossible(side.keys()))) {
            return NONE;
        }
        InputConditions found = new InputConditions(
                group.sides().stream()
                        .map(side -> List.of(Inlining.of(side.keys()).apply(implied)))
                        .toList(),
                implied == condition);
        return found.isHarmless() ? found : NONE;
    }

    private static InputConditions ofJoin(Join join, Expression condition) {
        List<List<Expression>> byInput = new ArrayList<>();
        join.sides().forEach(side -> byInput.add(new ArrayList<>()));
        boolean exact = false;
        for (int side = 0; side < byInput.size(); side++) {
            JoinColumns columns = JoinColumns.of(join, side);
            // The filter must see the nulls that pad an outer join.
            Expression implied = join.isPadded(side)
                            || !Effects.arePure(join.sides().get(side).keys())
                    ? null
                    : Conditions.implied(condition, columns);
            if (implied != null) {
                Expression own = Conditions.shifted(implied, columns.from());
                exact |= implied == condition;
                byInput.get(side).add(own);
                for (int other = 0; other < byInput.size(); other++) {
                    Expression copy = other == side
                            ? null
                            : onEqualKeys(
                                    own, join.sides().get(side), join.sides().get(other));
                    // A speculative filter may keep a failing row, which would be padded if its match were gone.
                    if (copy != null && (!join.isPadded(other) || Effects.isHarmless(own))) {
                        byInput.get(other).add(copy);
                    }
                }
            }
        }
        return new InputConditions(byInput, exact);
    }

    /** What a condition on one side demands of the keys of another, if that is harmless. */
    private static @Nullable Expression onEqualKeys(Expression condition, Join.Side from, Join.Side to) {
        Map<Integer, Expression> equal = new HashMap<>();
        for (int part = 0; part < from.keys().size(); part++) {
            Expression key = to.keys().get(part);
            if (from.keys().get(part) instanceof Column column
                    && column.type().equals(key.type())
                    && Equivalence.equalKeysAreSame(key.type())) {
                equal.put(column.index(), key);
            }
        }
        Expression implied = equal.isEmpty() ? null : Conditions.implied(condition, equal::containsKey);
        if (implied == null || !Effects.arePure(to.keys())) {
            return null;
        }
        Expression copy = Expressions.rewriter(
                        node -> node instanceof Column column ? equal.getOrDefault(column.index(), node) : node)
                .apply(implied);
        return Effects.isHarmless(copy) ? copy : null;
    }
}
