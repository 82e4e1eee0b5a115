package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import trotter.language.expression.Constant;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sort;
import trotter.language.plan.TopN;

/** Moves a limit before a projection, and merges it with a sort or with another limit. */
final class PushLimit implements Rule {
    /** Each task holds twice this many rows and cannot spill them, so more are sorted in full. */
    private static final long MOST_TOP_ROWS = 100_000;

    @Override
    public String name() {
        return "LimitOptimizer";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Limit limit) || context.isShared(limit.input())) {
            return Optional.empty();
        }
        if (limit.input() instanceof Project project) {
            return Optional.of(project.withInputs(List.of(limit.withInputs(project.inputs()))));
        }
        long count = count(limit);
        if (count >= 0 && limit.input() instanceof Limit inner && count(inner) >= 0) {
            return Optional.of(count(inner) <= count ? inner : context.merge(inner, limit.withInputs(inner.inputs())));
        } else if (count >= 0 && count <= MOST_TOP_ROWS && limit.input() instanceof Sort sort) {
            return Optional.of(context.merge(sort, new TopN(sort.input(), sort.keys(), (int) count, limit.label())));
        }
        return Optional.empty();
    }

    /** Negative unless it is a valid constant. */
    private static long count(Limit limit) {
        return limit.count() instanceof Constant constant && constant.value() instanceof Long count ? count : -1;
    }
}
