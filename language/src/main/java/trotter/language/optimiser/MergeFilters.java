package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import trotter.language.expression.And;
import trotter.language.expression.Expression;
import trotter.language.plan.Filter;
import trotter.language.plan.Plan;

/** Two filters in a row become one, so that rows are copied once and a loader can be told of both. */
final class MergeFilters implements Rule {
    private static final int MOST_CONJUNCTS = 64;

    @Override
    public String name() {
        return "MergeFilter";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        // AND goes on after a null, so the second condition meets rows that the first filter would have dropped.
        if (plan instanceof Filter outer
                && outer.input() instanceof Filter inner
                && !context.isShared(inner)
                && Effects.isHarmless(outer.condition())) {
            List<Expression> both = new ArrayList<>(And.conjuncts(inner.condition()));
            for (Expression conjunct : And.conjuncts(outer.condition())) {
                if (both.size() > MOST_CONJUNCTS || !Equivalence.contains(both, conjunct)) {
                    both.add(conjunct);
                }
            }
            if (both.size() <= MOST_CONJUNCTS) {
                return Optional.of(context.merge(inner, new Filter(inner.input(), And.of(both), outer.label())));
            }
        }
        return Optional.empty();
    }
}
