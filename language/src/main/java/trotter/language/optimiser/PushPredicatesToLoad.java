package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Matches;
import trotter.language.expression.Speculative;
import trotter.language.plan.Filter;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;

/** Tells a loader the conditions that all its rows must meet, so that it can skip parts of a file. */
final class PushPredicatesToLoad implements Rule {
    static final String NAME = "PredicatePushdownOptimizer";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (plan instanceof Filter filter
                && filter.input() instanceof Load load
                && !context.isShared(load)
                && !(context.isLarge() && context.statistics().isFixed(load))) {
            List<Expression> predicates = predicates(filter);
            if (predicates.size() > (load.forSeveral() ? 0 : load.predicates().size())) {
                return Optional.of(filter.withInputs(List.of(context.variant(load, load.withPredicates(predicates)))));
            }
        }
        return Optional.empty();
    }

    /** A function that counts or remembers rows must see all those that reach it. */
    static List<Expression> predicates(Filter filter) {
        return And.conjuncts(filter.condition()).stream()
                .takeWhile(Effects::isPure)
                .filter(conjunct -> !(conjunct instanceof Speculative))
                .filter(conjunct -> Effects.isHarmless(conjunct) || isPlainMatch(conjunct))
                .toList();
    }

    private static boolean isPlainMatch(Expression condition) {
        return condition instanceof Matches match
                && match.text() instanceof Column
                && match.pattern() instanceof Constant;
    }
}
