package trotter.engine.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/**
 * The least and the greatest of some keys, which are all ints or all longs.
 *
 * @param hasNulls whether some of the rows are null
 */
record KeyRange(Kind kind, long least, long greatest, long rows, boolean hasNulls) {
    /** Null if the columns hold anything else, or only nulls. */
    static @Nullable KeyRange of(List<Vector> columns) {
        Kind kind = null;
        long[] bounds = {Long.MAX_VALUE, Long.MIN_VALUE};
        long rows = 0;
        boolean hasNulls = false;
        for (Vector column : columns) {
            if (column instanceof NumberVector numbers && (kind == null || kind == numbers.kind())) {
                kind = numbers.kind();
                hasNulls |= widen(bounds, numbers.values(), numbers.nulls(), numbers.size());
            } else if (column instanceof NullVector) {
                hasNulls = true;
            } else {
                return null;
            }
            rows += column.size();
        }
        return (kind == Kind.INT || kind == Kind.LONG) && bounds[0] <= bounds[1]
                ? new KeyRange(kind, bounds[0], bounds[1], rows, hasNulls)
                : null;
    }

    /** Returns whether any row is null. */
    private static boolean widen(long[] bounds, long[] values, boolean @Nullable [] nulls, int size) {
        long least = bounds[0];
        long greatest = bounds[1];
        boolean hasNulls = false;
        for (int row = 0; row < size; row++) {
            if (nulls != null && nulls[row]) {
                hasNulls = true;
            } else {
                least = Math.min(least, values[row]);
                greatest = Math.max(greatest, values[row]);
            }
        }
        bounds[0] = least;
        bounds[1] = greatest;
        return hasNulls;
    }

    /** The column with null in place of each value of another kind, since that equals none of these keys. */
    NumberVector ofSameKind(Vector column) {
        if (column instanceof NumberVector numbers && numbers.kind() == kind) {
            return numbers;
        }
        NumberBuilder same = new NumberBuilder(kind, column.size());
        for (int row = 0; row < column.size(); row++) {
            if (column.get(row) instanceof Number number && Values.kindOf(number) == kind) {
                same.addLong(number.longValue());
            } else {
                same.addNull();
            }
        }
        return same.build();
    }

    /** Conditions that a column meets wherever it equals one of these keys. */
    List<Expression> predicates(Column column) {
        return column.type().kind() != kind
                ? List.of()
                : List.of(
                        bound(Comparison.Operator.GREATER_OR_EQUAL, column, least),
                        bound(Comparison.Operator.LESS_OR_EQUAL, column, greatest));
    }

    private Expression bound(Comparison.Operator operator, Column column, long value) {
        return new Comparison(operator, column, new Constant(NumberVector.box(kind, value), column.type()));
    }
}
