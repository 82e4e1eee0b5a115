package trotter.language.optimiser;

import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.And;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.InList;
import trotter.language.expression.MapLookup;
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.Speculative;
import trotter.language.expression.TupleField;

/**
 * Works out what it can of an expression when only some columns are known, such as the nulls that pad an outer join.
 *
 * @param values gives the value of a column or of a field in one, or null if that is not known
 */
record KnownColumns(Function<Expression, @Nullable Constant> values, ConstantFolding constants) {
    static KnownColumns nulls(IntPredicate columns, ConstantFolding constants) {
        return nullWhere(node -> node instanceof Column column && columns.test(column.index()), constants);
    }

    static KnownColumns nullWhere(Predicate<Expression> isNull, ConstantFolding constants) {
        return new KnownColumns(node -> isNull.test(node) ? new Constant(null, node.type()) : null, constants);
    }

    /** Whether a filter by this condition is sure to drop the row. */
    boolean rejects(Expression condition) {
        if (condition instanceof And || condition instanceof Speculative) {
            return condition.children().stream().anyMatch(this::rejects);
        } else if (condition instanceof Or) {
            return condition.children().stream().allMatch(this::rejects);
        }
        return reduce(condition) instanceof Constant result && !Boolean.TRUE.equals(result.value());
    }

    boolean givesNull(Expression expression) {
        return isNull(reduce(expression));
    }

    private Expression reduce(Expression expression) {
        return Expressions.rewriter(this::step).apply(expression);
    }

    private Expression step(Expression node) {
        Constant known = values.apply(node);
        if (known != null) {
            return known;
        } else if (passesNullOn(node) && node.children().stream().anyMatch(KnownColumns::isNull)) {
            return new Constant(null, node.type());
        } else if (node instanceof Conditional choice
                && choice.conditions().get(0) instanceof Constant first
                && Boolean.TRUE.equals(first.value())) {
            return choice.results().get(0);
        }
        return SimplifyExpressions.folded(node, constants);
    }

    private static boolean isNull(Expression node) {
        return node instanceof Constant constant && constant.value() == null;
    }

    private static boolean passesNullOn(Expression node) {
        return node instanceof Comparison
                || node instanceof Arithmetic
                || node instanceof Cast
                || node instanceof Negate
                || node instanceof Not
                || node instanceof Matches
                || node instanceof InList
                || node instanceof TupleField
                || node instanceof MapLookup;
    }
}
