package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;

/** Two projections in a row become one, where one of them only picks fields. That lets other rules see through it. */
final class MergeProjections implements Rule {
    @Override
    public String name() {
        return "MergeForEach";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Project outer
                && outer.input() instanceof Project inner
                && Inlining.isPossible(inner.fields()))) {
            return Optional.empty();
        }
        if (inner.fields().stream().allMatch(Effects::isMove)) {
            if (context.isShared(inner)) {
                context.share(inner.input());
            }
        } else if (context.isShared(inner) || !outer.fields().stream().allMatch(Column.class::isInstance)) {
            return Optional.empty();
        }
        List<Expression> fields =
                outer.fields().stream().map(Inlining.of(inner.fields())).toList();
        return Optional.of(context.merge(inner, new Project(inner.input(), fields, outer.schema(), outer.label())));
    }
}
