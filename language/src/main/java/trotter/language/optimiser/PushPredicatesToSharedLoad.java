package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import trotter.language.expression.And;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Filter;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;

/**
 * Tells a loader whose readers are all filters, as after a SPLIT, that its rows must pass one of them. It needs a pass of
 * its own, once the filters have reached their places.
 */
final class PushPredicatesToSharedLoad implements Rule {
    @Override
    public String name() {
        return PushPredicatesToLoad.NAME;
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Load load
                && context.isShared(load)
                && load.predicates().isEmpty())) {
            return Optional.empty();
        }
        List<Expression> choices = new ArrayList<>();
        for (Object reader : context.readers(load)) {
            List<Expression> predicates =
                    reader instanceof Filter filter ? PushPredicatesToLoad.predicates(filter) : List.of();
            // The scan would wait for a scalar, which may itself come from this LOAD.
            if (predicates.isEmpty() || !Expressions.scalars(predicates).isEmpty()) {
                return Optional.empty();
            }
            choices.add(0, And.of(predicates));
        }
        return Optional.of(load.withAnyOf(choices));
    }
}
