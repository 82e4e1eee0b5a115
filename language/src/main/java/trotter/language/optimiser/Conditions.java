package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Or;
import trotter.language.plan.Filter;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;

/** The logic of a filter's conditions. */
final class Conditions {
    /** It keeps the search for common terms linear. */
    private static final int MOST_COMMON_TERMS = 32;

    private Conditions() {}

    /** The operands of an AND and of the ANDs among them, or else the condition itself. */
    static List<Expression> conjuncts(Expression condition) {
        List<Expression> all = new ArrayList<>();
        addOperands(condition, And.class, all);
        return all;
    }

    private static void addOperands(Expression node, Class<? extends Expression> junction, List<Expression> all) {
        if (junction.isInstance(node)) {
            for (Expression operand : node.children()) {
                addOperands(operand, junction, all);
            }
        } else {
            all.add(node);
        }
    }

    /** The rows that pass all the conditions, of which there may be none. */
    static Plan filter(Plan input, List<Expression> conjuncts, Label label) {
        return conjuncts.isEmpty() ? input : new Filter(input, And.of(conjuncts), label);
    }

    /**
     * A condition on some of the columns that is true wherever the given one is. It is the same object if that reads no
     * others, and null if nothing follows.
     */
    static @Nullable Expression implied(Expression condition, IntPredicate columns) {
        if (Expressions.readsOnly(condition, columns)) {
            return condition;
        } else if (!(condition instanceof And || condition instanceof Or)) {
            return null;
        }
        List<Expression> parts = new ArrayList<>();
        for (Expression operand : condition.children()) {
            Expression part = implied(operand, columns);
            if (part != null) {
                parts.add(part);
            } else if (condition instanceof Or) {
                return null;
            }
        }
        return parts.isEmpty() ? null : condition instanceof Or ? new Or(List.copyOf(parts)) : And.of(parts);
    }

    /** Turns {@code (a AND b) OR (a AND c)} into the conjuncts {@code a} and {@code b OR c}, if {@code a} may move. */
    static List<Expression> factored(Expression condition, Predicate<Expression> movable) {
        if (!(condition instanceof Or)) {
            return List.of(condition);
        }
        List<Expression> operands = new ArrayList<>();
        addOperands(condition, Or.class, operands);
        List<List<Expression>> branches =
                operands.stream().map(Conditions::conjuncts).toList();
        List<Expression> common = new ArrayList<>(branches.get(0).stream()
                .limit(MOST_COMMON_TERMS)
                .filter(term -> branches.stream().allMatch(branch -> Equivalence.contains(branch, term)))
                .filter(movable)
                .toList());
        if (common.isEmpty()) {
            return List.of(condition);
        }
        List<Expression> rests = new ArrayList<>();
        for (List<Expression> branch : branches) {
            branch.removeIf(term -> Equivalence.contains(common, term));
            if (branch.isEmpty()) {
                return common;
            }
            rests.add(And.of(branch));
        }
        common.add(new Or(List.copyOf(rests)));
        return common;
    }

    /** The same expression over a row in which its columns stand further left. */
    static Expression shifted(Expression expression, int left) {
        return left == 0
                ? expression
                : Expressions.rewriter(node ->
                                node instanceof Column column ? new Column(column.index() - left, column.type()) : node)
                        .apply(expression);
    }
}
