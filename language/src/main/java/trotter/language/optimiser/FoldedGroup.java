package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Spread;
import trotter.language.expression.TupleField;
import trotter.language.plan.AggregateCall;
import trotter.language.plan.Distinct;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Builds a copy of a group in which aggregates replace some bags, and rewrites expressions to read the copy. */
final class FoldedGroup {
    private final Group original;
    private final RuleContext context;
    private final List<Group.Side> sides = new ArrayList<>();
    private final List<Field> columns;
    private final Map<Integer, Integer> movedColumns = new HashMap<>();
    private final Map<Expression, Expression> restated = new IdentityHashMap<>();

    FoldedGroup(Group original, RuleContext context) {
        this.original = original;
        this.context = context;
        this.columns = new ArrayList<>(original.schema().fields().subList(0, original.keyCount()));
    }

    /** Keeps a side whose columns started at a position. */
    void keep(Group.Side side, int start) {
        for (int column = start; column < start + side.width(); column++) {
            movedColumns.put(column, columns.size());
            columns.add(original.schema().fields().get(column));
        }
        sides.add(side);
    }

    /** Calls that read the same distinct rows share one more side. */
    void fold(Group.Side side, List<BagUses.Use> uses) {
        List<BagUses.Use> left = new ArrayList<>(uses);
        boolean seesEveryKey = false;
        for (BagUses.Use use : uses) {
            BagPipeline.Steps distinct = use.pipeline().distinct();
            List<BagUses.Use> alike = left.stream()
                    .filter(other ->
                            distinct != null && distinct.isSame(other.pipeline().distinct()))
                    .toList();
            if (distinct != null && !alike.isEmpty()) {
                addDistinctSide(side, distinct, alike);
                left.removeIf(other -> distinct.isSame(other.pipeline().distinct()));
                seesEveryKey |= distinct.filter() == null;
            }
        }
        if (!left.isEmpty() || !seesEveryKey) {
            List<Expression> row = Expressions.row(side.input().schema());
            sides.add(
                    new Group.Side(side.input(), side.keys(), false, aggregates(left, row, UnaryOperator.identity())));
        }
    }

    Group group() {
        return new Group(List.copyOf(sides), Schema.of(columns), original.distribution(), original.label());
    }

    Expression restate(Expression expression) {
        Expression result = restated.get(expression);
        if (result == null) {
            result = expression instanceof Column column
                    ? new Column(movedColumns.getOrDefault(column.index(), column.index()), column.type())
                    : expression.withChildren(
                            expression.children().stream().map(this::restate).toList());
            restated.put(expression, result);
        }
        return result;
    }

    private void addDistinctSide(Group.Side side, BagPipeline.Steps steps, List<BagUses.Use> uses) {
        Label label = original.label();
        List<Expression> fields = new ArrayList<>(side.keys());
        fields.addAll(Objects.requireNonNull(steps.fields()));
        Schema schema = KeyedRows.unnamed(fields);
        context.share(side.input());
        Plan rows = steps.filter() == null ? side.input() : new Filter(side.input(), steps.filter(), label);
        Plan distinct = new Distinct(new Project(rows, fields, schema, label), Distribution.DEFAULT, label);

        List<Expression> row = Expressions.row(schema);
        List<Expression> values = row.subList(original.keyCount(), row.size());
        List<AggregateCall> aggregates = aggregates(uses, values, Inlining.of(values));
        sides.add(new Group.Side(distinct, List.copyOf(row.subList(0, original.keyCount())), false, aggregates));
    }

    /**
     * Adds the columns of one side. Equal calls share a column.
     *
     * @param row the bag's fields, if the pipeline leaves rows as they are
     * @param place restates the pipeline's last steps over the side's input
     */
    private List<AggregateCall> aggregates(
            List<BagUses.Use> uses, List<Expression> row, UnaryOperator<Expression> place) {
        List<AggregateCall> aggregates = new ArrayList<>();
        int start = columns.size();
        for (BagUses.Use use : uses) {
            AggregateCall aggregate = aggregate(use, row, place);
            Binding function = aggregate.function();
            int index = 0;
            while (index < aggregates.size() && !isSame(aggregates.get(index), aggregate)) {
                index++;
            }
            Expression value = new Column(start + index, function.result().type());
            if (index == aggregates.size()) {
                aggregates.add(aggregate);
                columns.add(new Field(null, value.type()));
            }
            value = function.isLongSum() ? new Cast(value, value.type(), Cast.Mode.IMPLICIT, aggregate.span()) : value;
            restated.put(
                    use.call(),
                    BagUses.isEmptyTest(use.call())
                            ? new Comparison(Comparison.Operator.EQUAL, value, new Constant(0L, SimpleType.LONG))
                            : value);
        }
        return List.copyOf(aggregates);
    }

    private static boolean isSame(AggregateCall one, AggregateCall other) {
        return one.function().has(Binding.Trait.PURE)
                && Equivalence.detail(one.function()).equals(Equivalence.detail(other.function()))
                && new BagPipeline.Steps(one.filter(), one.fields())
                        .isSame(new BagPipeline.Steps(other.filter(), other.fields()));
    }

    private static AggregateCall aggregate(BagUses.Use use, List<Expression> row, UnaryOperator<Expression> place) {
        Call call = use.call();
        Binding function = call.function().has(Binding.Trait.AGGREGATE)
                ? call.function()
                : Binding.countRows(call.arguments().get(0).type());
        BagPipeline.Steps steps = use.pipeline().last();
        List<Expression> fields = steps.fields() == null
                ? row
                : steps.fields().stream().map(place).toList();
        if (function.has(Binding.Trait.READS_NO_FIELD)) {
            fields = List.of();
        } else if (function.has(Binding.Trait.READS_FIRST_FIELD) && !fields.isEmpty()) {
            fields = List.of(
                    fields.get(0) instanceof Spread spread
                            ? new TupleField(spread.tuple(), 0, ByteArrayType.TEXT)
                            : fields.get(0));
        }
        return new AggregateCall(
                function,
                List.copyOf(fields),
                steps.filter() == null ? null : place.apply(steps.filter()),
                call.span());
    }
}
