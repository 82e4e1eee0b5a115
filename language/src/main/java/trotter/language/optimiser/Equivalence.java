package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.And;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.expression.MapLookup;
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Speculative;
import trotter.language.expression.TupleField;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Finds expressions that give the same values, though they stand in different places of the script. */
public final class Equivalence {
    private static final int MOST_NODES = 200;

    private Equivalence() {}

    /** Whether two pure expressions are sure to give the same values. It says no for large or unusual ones. */
    public static boolean same(Expression one, Expression other) {
        return one == other || (one.getClass() == other.getClass() && isSmall(one) && match(one, other));
    }

    static boolean same(List<Expression> some, List<Expression> others) {
        boolean same = some.size() == others.size();
        for (int i = 0; same && i < some.size(); i++) {
            same = same(some.get(i), others.get(i));
        }
        return same;
    }

    static boolean contains(List<Expression> list, Expression wanted) {
        return list.stream().anyMatch(each -> same(each, wanted));
    }

    /** Whether it has few nodes, counting a shared one each time, so that any walk of it is quick and shallow. */
    static boolean isSmall(Expression expression) {
        return countDown(expression, MOST_NODES) >= 0;
    }

    /** Whether values of this type that are equal as keys are identical. The decimals 1.5 and 1.50 are not. */
    static boolean equalKeysAreSame(Type type) {
        Kind kind = type.kind();
        return !kind.isComplex() && kind != Kind.BIGDECIMAL && kind != Kind.DATETIME;
    }

    private static int countDown(Expression node, int allowance) {
        int left = allowance - 1;
        for (List<Expression> parts : List.of(node.children(), node.bodies())) {
            for (int i = 0; i < parts.size() && left >= 0; i++) {
                left = countDown(parts.get(i), left);
            }
        }
        return left;
    }

    private static boolean match(Expression one, Expression other) {
        Object detail = detail(one);
        return detail != null
                && detail.equals(detail(other))
                && one.type().equals(other.type())
                && same(one.children(), other.children())
                && same(one.bodies(), other.bodies());
    }

    /** Equal for two calls of one built-in function. */
    static Object detail(Binding function) {
        return List.of(function.spec().name(), function.spec().arguments(), function.overload());
    }

    /** What decides a node's value besides its class, type and operands. Null for a node that is never matched. */
    private static @Nullable Object detail(Expression node) {
        if (node instanceof Column column) {
            return column.index();
        } else if (node instanceof Constant constant) {
            return node.type().kind().isComplex() ? null : Optional.ofNullable(constant.value());
        } else if (node instanceof Comparison comparison) {
            return comparison.operator();
        } else if (node instanceof Arithmetic arithmetic) {
            return arithmetic.operator();
        } else if (node instanceof Cast cast) {
            return cast.mode();
        } else if (node instanceof Call call) {
            return detail(call.function());
        } else if (node instanceof InList list) {
            return list.operand().type().kind().isComplex()
                    ? null
                    : list.values().stream().map(Constant::value).toList();
        } else if (node instanceof TupleField field) {
            return field.index();
        } else if (node instanceof MapLookup lookup) {
            return lookup.key();
        } else if (node instanceof ScalarRow scalar) {
            return scalar.id();
        }
        boolean plain = node instanceof And
                || node instanceof Or
                || node instanceof Not
                || node instanceof IsNull
                || node instanceof Matches
                || node instanceof Negate
                || node instanceof Conditional
                || node instanceof Speculative;
        return plain ? "" : null;
    }
}
