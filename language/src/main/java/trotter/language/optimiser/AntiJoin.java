package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * Where a filter keeps only the rows that an outer join did not match, joins them to the other side's distinct keys,
 * so that no row is repeated only to be dropped.
 */
record AntiJoin(ConstantFolding constants) implements Rule {
    /** Grouping the side is worth its cost if it is likely to have at least this many rows for each key. */
    private static final double LEAST_ROWS_PER_KEY = 1.5;

    @Override
    public String name() {
        return "AntiJoin";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Filter filter && filter.input() instanceof Join join)
                || !context.isLarge()
                || context.isShared(join)
                || !join.schema().known()
                || join.isPadded(0) == join.isPadded(1)
                || !Effects.isPure(filter.condition())) {
            return Optional.empty();
        }
        int padded = join.isPadded(0) ? 0 : 1;
        Join.Side side = join.sides().get(padded);
        List<Expression> others = Conditions.conjuncts(filter.condition());
        Statistics statistics = context.statistics();
        if (!others.removeIf(conjunct -> meansUnmatched(conjunct, side, JoinColumns.of(join, padded)))
                || statistics.rows(side.input()) < LEAST_ROWS_PER_KEY * statistics.distinct(side.input(), side.keys())
                || !context.isFirstTime(join.label())) {
            return Optional.empty();
        }
        return Optional.of(Conditions.filter(unmatched(join, padded, filter.label()), others, filter.label()));
    }

    /** A field whose null would have made the key null is null only as padding. */
    private boolean meansUnmatched(Expression conjunct, Join.Side side, JoinColumns columns) {
        return conjunct instanceof IsNull test
                && test.operand() instanceof Column column
                && columns.test(column.index())
                && side.keys().stream()
                        .anyMatch(
                                KnownColumns.nulls(index -> index == column.index() - columns.from(), constants)
                                        ::givesNull);
    }

    private static Plan unmatched(Join join, int padded, Label label) {
        Join.Side side = join.sides().get(padded);
        KeyedRows keys = KeyedRows.distinctKeys(side.input(), side.keys(), join.label());
        List<Join.Side> sides = new ArrayList<>(join.sides());
        sides.set(padded, new Join.Side(keys.plan(), keys.keys(), false));

        JoinColumns replaced = JoinColumns.of(join, padded);
        List<Field> columns = new ArrayList<>(join.schema().fields());
        columns.subList(replaced.from(), replaced.to()).clear();
        columns.addAll(replaced.from(), keys.plan().schema().fields());
        Plan rows = new Join(List.copyOf(sides), join.hint(), Schema.of(columns), join.distribution(), join.label());

        int shift = padded == 0 ? replaced.to() - keys.keys().size() : 0;
        List<Expression> fields = new ArrayList<>();
        for (Expression column : Expressions.row(join.schema())) {
            fields.add(
                    replaced.test(fields.size())
                            ? new Constant(null, column.type())
                            : Conditions.shifted(column, shift));
        }
        Expression missing =
                new IsNull(new Column(replaced.from(), side.keys().get(0).type()));
        return new Project(new Filter(rows, missing, label), List.copyOf(fields), join.schema(), label);
    }
}
