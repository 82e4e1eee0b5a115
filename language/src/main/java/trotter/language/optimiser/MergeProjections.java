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
    public Optional<Plan> rewrite(Plan plan, Consumers consumers) {
        if (!(plan instanceof Project outer
                && outer.input() instanceof Project inner
                && Inlining.isPossible(inner.fields()))) {
            return Optional.empty();
        }
        if (inner.fields().stream().allMatch(Effects::isMove)) {
            if (consumers.isShared(inner)) {
                consumers.share(inner.input());
            }
        } else if (consumers.isShared(inner) || !outer.fields().stream().allMatch(Column.class::isInstance)) {
            return Optional.empty();
        }
        List<Expression> fields =
                outer.fields().stream().map(Inlining.of(inner.fields())).toList();
        return Optional.of(new Project(inner.input(), fields, outer.schema(), outer.label()));
    }
}
