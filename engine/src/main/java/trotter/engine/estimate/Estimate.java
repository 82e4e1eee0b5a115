package trotter.engine.estimate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Spread;
import trotter.language.expression.TupleField;
import trotter.language.plan.Cogroup;

/**
 * The size of one relation. Without a schema, one column may stand for all the fields from there on.
 *
 * @param filtered whether the rows have been reduced for a filter that could not be measured
 */
record Estimate(double rows, List<ColumnEstimate> columns, Certainty certainty, boolean filtered) {
    /** Keeps products of many sizes finite. */
    private static final double MOST = 1e15;

    Estimate {
        rows = Math.min(MOST, rows);
    }

    double rowBytes() {
        double bytes = 0;
        for (ColumnEstimate column : columns) {
            bytes += column.bytes();
        }
        return Math.min(MOST, bytes);
    }

    double bytes() {
        return Math.min(MOST, rows * rowBytes());
    }

    Estimate withRows(double other) {
        return new Estimate(other, columns, certainty, filtered);
    }

    Estimate withColumns(List<ColumnEstimate> others) {
        return new Estimate(rows, others, certainty, filtered);
    }

    Estimate withCertainty(Certainty other) {
        return new Estimate(rows, columns, other, filtered);
    }

    /** Takes a filter to keep half of the rows. Only the first one counts, or a long script would end with none. */
    Estimate afterUnknownFilter() {
        return filtered ? this : new Estimate(rows / 2, columns, certainty.and(Certainty.GUESSED), true);
    }

    List<ColumnEstimate> columnsOf(List<Expression> expressions) {
        List<ColumnEstimate> computed = new ArrayList<>();
        for (Expression expression : expressions) {
            computed.add(columnOf(expression));
        }
        return computed;
    }

    /** The column that an expression makes of these rows. */
    ColumnEstimate columnOf(Expression expression) {
        double usual = ColumnEstimate.usualBytes(expression.type());
        if (expression instanceof Constant constant && constant.value() == null) {
            return ColumnEstimate.ABSENT;
        } else if (expression instanceof Column column) {
            return column.index() < columns.size() ? columns.get(column.index()) : new ColumnEstimate(usual);
        } else if (expression instanceof TupleField field && field.tuple() instanceof Column tuple) {
            Estimate row = columnOf(tuple).items();
            return row == null ? new ColumnEstimate(usual) : row.columnOf(new Column(field.index(), field.type()));
        } else if (expression instanceof MakeTuple tuple
                && tuple.fields().stream().noneMatch(MakeTuple.class::isInstance)) {
            return ColumnEstimate.holding(withRows(1).withColumns(columnsOf(tuple.fields())));
        }
        Set<Integer> read = new LinkedHashSet<>();
        boolean wholeRow = !Expressions.readsOnly(expression, column -> read.add(column) || read.contains(column));
        double bytes = wholeRow ? rowBytes() : 0;
        ColumnEstimate.Origin origin = null;
        for (int column : read) {
            ColumnEstimate operand = column < columns.size() ? columns.get(column) : ColumnEstimate.ABSENT;
            bytes += operand.bytes();
            origin = read.size() == 1 && !wholeRow ? derived(operand.origin(), expression) : null;
        }
        boolean varies = usual > ColumnEstimate.NUMBER_BYTES || expression instanceof Spread;
        return new ColumnEstimate(varies && bytes > 0 ? bytes : usual, origin, null);
    }

    private static ColumnEstimate.@Nullable Origin derived(
            ColumnEstimate.@Nullable Origin operand, Expression expression) {
        return operand == null || (expression instanceof Cast cast && cast.operand() instanceof Column)
                ? operand
                : new ColumnEstimate.Origin(operand.input(), operand.column(), false);
    }

    /** How many different values the keys take in these rows. */
    double distinct(List<Expression> keys) {
        return Math.min(rows, domain(parts(keys), false).likely());
    }

    /** One part of a key, on the rows of a relation. */
    record Key(Estimate relation, Expression value) {}

    List<Key> parts(List<Expression> keys) {
        List<Key> parts = new ArrayList<>();
        for (Expression key : keys) {
            parts.add(new Key(this, key));
        }
        return parts;
    }

    /** @param tied whether to suppose that joins have tied the inputs of the parts to the largest of them */
    static Domain domain(List<Key> parts, boolean tied) {
        Map<MeasuredInput, Domain> byInput = new LinkedHashMap<>();
        double unknown = 1;
        double largest = 1;
        for (Key part : parts) {
            ColumnEstimate.Origin origin =
                    part.relation().columnOf(part.value()).origin();
            if (origin != null && !Cogroup.isNullOwner(part.value())) {
                Domain before = byInput.getOrDefault(origin.input(), Domain.ONE);
                double most = Math.max(1, origin.input().rows());
                // Once each row has a value of its own, no more columns need to be sampled.
                byInput.put(origin.input(), before.likely() < most ? before.beside(origin.domain(), most) : before);
                largest = Math.max(largest, most);
            } else if (!(part.value() instanceof Constant) && !Cogroup.isNullOwner(part.value())) {
                unknown = Math.max(unknown, part.relation().rows());
            }
        }
        Domain all = Domain.atMost(unknown);
        for (Domain domain : byInput.values()) {
            all = all.times(domain);
        }
        return tied ? all.within(Math.max(largest, unknown)) : all;
    }
}
