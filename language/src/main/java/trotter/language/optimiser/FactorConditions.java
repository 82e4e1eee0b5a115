package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import trotter.language.expression.Expression;
import trotter.language.plan.Filter;
import trotter.language.plan.Plan;

/** Takes the terms that all branches of an OR have out of it, so that they run once and can move by themselves. */
final class FactorConditions implements Rule {
    @Override
    public String name() {
        return "FilterLogicExpressionSimplifier";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Filter filter)) {
            return Optional.empty();
        }
        List<Expression> conjuncts = new ArrayList<>();
        boolean changed = false;
        for (Expression conjunct : Conditions.conjuncts(filter.condition())) {
            List<Expression> parts = Conditions.factored(conjunct, Effects::isHarmless);
            changed |= parts.get(0) != conjunct;
            conjuncts.addAll(parts);
        }
        return changed && Effects.isPure(filter.condition())
                ? Optional.of(Conditions.filter(filter.input(), conjuncts, filter.label()))
                : Optional.empty();
    }
}
