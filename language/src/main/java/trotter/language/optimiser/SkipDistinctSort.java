package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagDistinct;
import trotter.language.expression.Call;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Plan;

/** Leaves the rows of a nested DISTINCT unsorted if only built-in aggregates read them. */
final class SkipDistinctSort implements Rule {
    @Override
    public String name() {
        return "SkipDistinctSort";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        List<Expression> roots = plan.expressions();
        if (!any(roots, SkipDistinctSort::sorts)) {
            return Optional.empty();
        }
        boolean shown = roots.stream().anyMatch(SkipDistinctSort::sorts) || any(roots, SkipDistinctSort::showsOrder);
        return shown ? Optional.empty() : Optional.of(plan.mapExpressions(unsorting()));
    }

    private static boolean any(List<Expression> roots, Predicate<Expression> test) {
        return roots.stream().anyMatch(root -> Expressions.any(root, test));
    }

    private static boolean sorts(Expression node) {
        return node instanceof BagDistinct distinct && distinct.sorted();
    }

    private static boolean showsOrder(Expression reader) {
        boolean aggregates = reader instanceof Call call
                && call.function().has(Binding.Trait.PURE)
                && (call.function().has(Binding.Trait.AGGREGATE)
                        || call.function().has(Binding.Trait.READS_NO_FIELD));
        return !aggregates
                && Stream.concat(reader.children().stream(), reader.bodies().stream())
                        .anyMatch(SkipDistinctSort::sorts);
    }

    private static UnaryOperator<Expression> unsorting() {
        return Expressions.rewriter(node -> {
            if (node instanceof BagDistinct distinct) {
                return new BagDistinct(distinct.bag(), false);
            }
            return any(node.bodies(), SkipDistinctSort::sorts)
                    ? node.withBodies(node.bodies().stream().map(unsorting()).toList())
                    : node;
        });
    }
}
