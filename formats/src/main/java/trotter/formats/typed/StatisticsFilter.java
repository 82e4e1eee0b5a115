package trotter.formats.typed;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.NumberCasts;
import trotter.language.expression.And;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** Decides from the statistics of a group of rows whether any of them could pass the LOAD's later filters. */
public final class StatisticsFilter {
    /**
     * What is known of one column in a group of rows.
     *
     * @param least no value is less; null if that is not known
     * @param greatest no value is greater; null if that is not known
     */
    public record Range(
            @Nullable Object least, @Nullable Object greatest, boolean mayHaveNulls, boolean mayHaveValues) {
        public static final Range UNKNOWN = new Range(null, null, true, true);
    }

    private final List<Expression> conditions;
    private final int[] columns;
    /** @param columns for each field of the LOAD, the file's column whose statistics hold for it, or -1 */
    StatisticsFilter(List<Expression> conditions, int[] columns) {
        this.conditions = conditions;
        this.columns = columns;
    }

    public boolean isEmpty() {
        return conditions.isEmpty();
    }
    /** @param statistics gives the range of a column of the file */
    public boolean mayMatch(IntFunction<Range> statistics) {
        return allMayHold(conditions, statistics);
    }

    /** Whether a cast from one kind to the other leaves every value as it is. */
    static boolean keepsValues(Kind from, Kind to) {
        return from == to
                || switch (from) {
                    case INT -> to == Kind.LONG || to == Kind.DOUBLE || to == Kind.BIGINTEGER || to == Kind.BIGDECIMAL;
                    case LONG -> to == Kind.BIGINTEGER || to == Kind.BIGDECIMAL;
                    case FLOAT -> to == Kind.DOUBLE;
                    case BIGINTEGER -> to == Kind.BIGDECIMAL;
                    default -> false;
                };
    }

    private boolean allMayHold(List<Expression> all, IntFunction<Range> statistics) {
        for (Expression condition : all) {
            if (!mayHold(condition, statistics)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayHold(Expression condition, IntFunction<Range> statistics) {
        if (condition instanceof And and) {
            return allMayHold(and.operands(), statistics);
        }
        if (condition instanceof Or or) {
            return or.operands().stream().anyMatch(operand -> mayHold(operand, statistics));
        }
        if (condition instanceof IsNull test) {
            return range(test.operand(), statistics).mayHaveNulls;
        }
        if (condition instanceof Not not && not.operand() instanceof IsNull test) {
            return range(test.operand(), statistics).mayHaveValues;
        }
        if (condition instanceof InList list) {
            Range range = range(list.operand(), statistics);
            return list.values().stream()
                    .anyMatch(value -> mayHold(Comparison.Operator.EQUAL, range, range(value, statistics)));
        }
        return !(condition instanceof Comparison comparison)
                || mayHold(
                        comparison.operator(),
                        range(comparison.left(), statistics),
                        range(comparison.right(), statistics));
    }

    private static boolean mayHold(Comparison.Operator operator, Range first, Range second) {
        return first.mayHaveValues
                && second.mayHaveValues
                && switch (operator) {
                    case EQUAL -> mayBeBelow(first, second, true) && mayBeBelow(second, first, true);
                    case NOT_EQUAL -> mayBeBelow(first, second, false) || mayBeBelow(second, first, false);
                    case LESS -> mayBeBelow(first, second, false);
                    case LESS_OR_EQUAL -> mayBeBelow(first, second, true);
                    case GREATER -> mayBeBelow(second, first, false);
                    case GREATER_OR_EQUAL -> mayBeBelow(second, first, true);
                };
    }

    private static boolean mayBeBelow(Range lower, Range upper, boolean orEqual) {
        return lower.least == null
                || upper.greatest == null
                || Values.kindOf(lower.least) != Values.kindOf(upper.greatest)
                || Values.compare(lower.least, upper.greatest) < (orEqual ? 1 : 0);
    }

    private Range range(Expression operand, IntFunction<Range> statistics) {
        if (operand instanceof Constant constant) {
            return new Range(constant.value(), constant.value(), constant.value() == null, constant.value() != null);
        }
        Range range = Range.UNKNOWN;
        if (operand instanceof Column column && column.index() < columns.length && columns[column.index()] >= 0) {
            range = statistics.apply(columns[column.index()]);
        } else if (operand instanceof Cast cast
                && keepsValues(cast.operand().type().kind(), cast.type().kind())) {
            range = range(cast.operand(), statistics);
        }
        Kind kind = operand.type().kind();
        Range cast = new Range(
                bound(range.least, kind, -0.0),
                bound(range.greatest, kind, 0.0),
                range.mayHaveNulls,
                range.mayHaveValues);
        // Bounds that are the wrong way round come from a writer with another order.
        return mayBeBelow(cast, cast, true) ? cast : new Range(null, null, range.mayHaveNulls, range.mayHaveValues);
    }
    /** Statistics take the two zeros for equal, and a bound of NaN says nothing. */
    private static @Nullable Object bound(@Nullable Object value, Kind kind, double zero) {
        if (!(value instanceof Number number) || !kind.isNumber()) {
            return value;
        }
        if (Double.isNaN(number.doubleValue())) {
            return null;
        }
        return NumberCasts.cast(
                (value instanceof Double || value instanceof Float) && number.doubleValue() == 0
                        ? (Object) zero
                        : value,
                kind);
    }
}
