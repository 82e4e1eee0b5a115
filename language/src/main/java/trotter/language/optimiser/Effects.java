package trotter.language.optimiser;

import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagProject;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.TupleField;
import trotter.language.type.Kind;

/** What evaluating an expression may do besides giving a value. */
public final class Effects {
    private Effects() {}

    /** Whether it may be evaluated again, on fewer rows, or in another order. */
    public static boolean isPure(Expression expression) {
        return !Expressions.any(
                expression,
                node -> node instanceof Call call && !call.function().has(Binding.Trait.PURE));
    }

    public static boolean arePure(List<Expression> expressions) {
        return expressions.stream().allMatch(Effects::isPure);
    }

    /**
     * Whether it is pure and cannot fail or warn, so that it may be evaluated on rows that the script would have
     * dropped first.
     */
    static boolean isHarmless(Expression expression) {
        return isPure(expression) && !Expressions.any(expression, Effects::mayFail);
    }

    /** Whether it only picks and arranges values, at next to no cost. */
    static boolean isMove(Expression expression) {
        if (expression instanceof BagProject project) {
            return project.bag() instanceof Column && project.fields().stream().allMatch(Column.class::isInstance);
        } else if (expression instanceof TupleField field) {
            return field.tuple() instanceof Column;
        } else if (expression instanceof MakeTuple tuple) {
            return tuple.fields().stream().allMatch(Column.class::isInstance);
        }
        return expression instanceof Column || expression instanceof Constant;
    }

    /** A warning counts, since a check can make it an error. */
    private static boolean mayFail(Expression node) {
        if (node instanceof Call call) {
            return !call.function().has(Binding.Trait.TOTAL) || call.function().isLongSum();
        } else if (node instanceof Cast cast) {
            return !cast.operand().type().kind().isNumber()
                    || cast.type() == cast.operand().type()
                    || cast.type().kind() == Kind.BIGDECIMAL
                    || cast.type().kind() == Kind.BIGINTEGER;
        } else if (node instanceof Arithmetic arithmetic) {
            return arithmetic.mayFail();
        } else if (node instanceof Negate negate) {
            return negate.mayFail();
        } else if (node instanceof Comparison comparison) {
            return comparison.textOrder() != null;
        } else if (node instanceof BagLimit limit) {
            return !(limit.count() instanceof Constant);
        }
        return node instanceof ScalarRow || node instanceof Matches;
    }
}
