package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import trotter.language.expression.Expression;
import trotter.language.plan.Filter;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;

/** Tells a loader the conditions that all its rows must meet, so that it can skip parts of a file. */
final class HintLoader implements Rule {
    @Override
    public String name() {
        return "PredicatePushdownOptimizer";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, Consumers consumers) {
        if (plan instanceof Filter filter
                && filter.input() instanceof Load load
                && !consumers.isShared(load)
                && Effects.isPure(filter.condition())) {
            List<Expression> hints = Substitution.conjuncts(filter.condition()).stream()
                    .filter(Effects::isHarmless)
                    .toList();
            if (hints.size() > load.hints().size()) {
                Load hinted = new Load(
                        load.id(), load.location(), load.loader(), load.schema(), load.needs(), hints, load.label());
                return Optional.of(filter.withInputs(List.of(hinted)));
            }
        }
        return Optional.empty();
    }
}
