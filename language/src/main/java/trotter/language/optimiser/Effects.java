package trotter.language.optimiser;

import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.expression.And;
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
import trotter.language.expression.Speculative;
import trotter.language.expression.TupleField;
import trotter.language.pattern.RegexPatterns;
import trotter.language.plan.Distinct;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Stream;
import trotter.language.type.Caster;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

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
        if (expression instanceof And and) {
            return and.operands().stream().allMatch(Effects::isHarmless);
        }
        return isPure(expression)
                && (expression instanceof Speculative || !Expressions.any(expression, Effects::mayFail));
    }

    /** Whether a step runs no user's code: as an expression, an aggregate, a partitioner or a command. */
    public static boolean isPure(Plan step) {
        if (!arePure(step.expressions())) {
            return false;
        } else if (step instanceof Group group) {
            return group.distribution().partitioner() == null
                    && group.sides().stream()
                            .flatMap(side -> side.aggregates().stream())
                            .allMatch(call -> call.function().has(Binding.Trait.PURE));
        } else if (step instanceof Join join) {
            return join.distribution().partitioner() == null;
        } else if (step instanceof Distinct distinct) {
            return distinct.distribution().partitioner() == null;
        }
        return !(step instanceof Stream);
    }

    /** Whether a pure condition may be tried on other rows, because none of its casts calls a user's LoadCaster. */
    static boolean maySpeculate(Expression condition) {
        return !Expressions.any(condition, node -> hasForeignBytes(node.type()));
    }

    private static boolean hasForeignBytes(Type type) {
        Schema inner = type.inner();
        return inner.caster() instanceof Caster.Foreign
                || inner.fields().stream().anyMatch(field -> hasForeignBytes(field.type()));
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
            Kind from = cast.operand().type().kind();
            return !from.isNumber()
                    || cast.type() == cast.operand().type()
                    || (cast.mode() != Cast.Mode.EXPLICIT
                            && cast.type().kind().isWhole()
                            && from.compareTo(cast.type().kind()) > 0)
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
        } else if (node instanceof Matches match) {
            return !(match.text().type().kind() == Kind.CHARARRAY
                    && match.pattern() instanceof Constant pattern
                    && pattern.value() instanceof String regex
                    && RegexPatterns.cannotFail(regex));
        }
        return node instanceof ScalarRow;
    }
}
