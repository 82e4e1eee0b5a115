package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sort;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;

/** Moves a filter, or those of its conjuncts that can go, before the step that feeds it. */
final class PushFilter implements Rule {
    @Override
    public String name() {
        return "PushUpFilter";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Filter filter)) {
            return Optional.empty();
        }
        Plan input = filter.input();
        if (input instanceof Project project) {
            return beforeProject(filter, project, context);
        }
        if (context.isShared(input) || !Effects.isPure(filter.condition())) {
            return Optional.empty();
        }
        if (input instanceof Sort || input instanceof Union) {
            return Optional.of(input.withInputs(input.inputs().stream()
                    .map(each -> filter.withInputs(List.of(each)))
                    .toList()));
        } else if (input instanceof Unnest unnest) {
            return beforeInput(filter, 0, 0, column -> !unnest.columns().contains(column));
        }
        return input instanceof Join join ? beforeJoin(filter, join) : Optional.empty();
    }

    private static Optional<Plan> beforeProject(Filter filter, Project project, RuleContext context) {
        List<Expression> fields = project.fields();
        boolean shared = context.isShared(project);
        if (!Inlining.isPossible(fields)
                || !(shared ? fields.stream().allMatch(Effects::isMove) : Effects.arePure(fields))
                || !Expressions.readsOnly(
                        filter.condition(), column -> column < fields.size() && Effects.isMove(fields.get(column)))) {
            return Optional.empty();
        }
        if (shared) {
            context.share(project.input());
        }
        Filter earlier = new Filter(project.input(), Inlining.of(fields).apply(filter.condition()), filter.label());
        return Optional.of(project.withInputs(List.of(earlier)));
    }

    private static Optional<Plan> beforeJoin(Filter filter, Join join) {
        int start = 0;
        for (int i = 0;
                i < join.sides().size() && join.sides().get(i).input().schema().known();
                i++) {
            int from = start;
            int to = from + join.sides().get(i).input().schema().size();
            // The filter must see the nulls that pad an outer join.
            boolean padded = join.sides().size() == 2 && join.sides().get(1 - i).preserved();
            Optional<Plan> pushed =
                    padded ? Optional.empty() : beforeInput(filter, i, from, column -> column >= from && column < to);
            if (pushed.isPresent()) {
                return pushed;
            }
            start = to;
        }
        return Optional.empty();
    }

    /** Filters one input of the step, which may have rows that the step would drop. Its columns start at an offset. */
    private static Optional<Plan> beforeInput(Filter filter, int index, int offset, IntPredicate columns) {
        Map<Boolean, List<Expression>> movable = And.conjuncts(filter.condition()).stream()
                .collect(Collectors.partitioningBy(
                        conjunct -> Effects.isHarmless(conjunct) && Expressions.readsOnly(conjunct, columns)));
        List<Expression> moved = movable.getOrDefault(true, List.of());
        List<Expression> kept = movable.getOrDefault(false, List.of());
        if (moved.isEmpty()) {
            return Optional.empty();
        }
        Expression condition = Expressions.rewriter(node ->
                        node instanceof Column column ? new Column(column.index() - offset, column.type()) : node)
                .apply(And.of(moved));
        List<Plan> inputs = new ArrayList<>(filter.input().inputs());
        inputs.set(index, new Filter(inputs.get(index), condition, filter.label()));
        Plan step = filter.input().withInputs(inputs);
        return Optional.of(kept.isEmpty() ? step : new Filter(step, And.of(kept), filter.label()));
    }
}
