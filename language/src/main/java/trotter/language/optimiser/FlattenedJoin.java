package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.And;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Unnest;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** Builds the join that takes the place of a group and the FLATTEN of its bags. */
final class FlattenedJoin {
    private final Unnest unnest;
    private final GroupChain chain;
    private final Group group;

    /** Whether the group has several inputs. If not, each row is sure to have aggregates, and no key part is extra. */
    private final boolean cogroup;

    /** By the column of the bag. */
    private final Map<Integer, BagPipeline> flattened;

    /** The group's columns, over the rows of the join. A flattened bag has become one of its rows. */
    private final List<Expression> row;

    FlattenedJoin(Unnest unnest, GroupChain chain, Map<Integer, BagPipeline> flattened, boolean cogroup) {
        this.cogroup = cogroup;
        this.unnest = unnest;
        this.chain = chain;
        this.group = chain.group();
        this.flattened = flattened;
        this.row = new ArrayList<>(Expressions.row(group.schema()));
    }

    Optional<Plan> plan(RuleContext context, ConstantFolding constants) {
        IntPredicate notBag = column -> !flattened.containsKey(column);
        List<Filter> filters = new ArrayList<>();
        Set<Integer> counted = new HashSet<>();
        for (Filter filter : chain.filters()) {
            List<Expression> kept = Conditions.conjuncts(filter.condition());
            kept.removeIf(conjunct -> isMetByEachRow(conjunct, counted));
            if (!kept.isEmpty()) {
                filters.add(new Filter(group, And.of(kept), filter.label()));
            }
        }
        List<Expression> read = new ArrayList<>();
        filters.forEach(filter -> read.add(filter.condition()));
        IntStream.range(0, chain.fields().size())
                .filter(column -> !unnest.columns().contains(column))
                .forEach(column -> read.add(chain.fields().get(column)));
        if (!read.stream().allMatch(expression -> Expressions.readsOnly(expression, notBag))) {
            return Optional.empty();
        }
        Plan rows = withAggregates(flattenedRows(counted), new EmptySides(group, constants));
        if (rows == null) {
            return Optional.empty();
        }
        UnaryOperator<Expression> restate = Inlining.of(row);
        for (Filter filter : filters) {
            rows = new Filter(rows, restate.apply(filter.condition()), filter.label());
        }
        return Optional.of(result(rows, restate, context));
    }

    /**
     * Whether it only tests that a flattened bag has rows. COUNT skips a row whose first field is null, and if that
     * field is a key it skips all of a bag or none. Such a bag is added to {@code counted}.
     */
    private boolean isMetByEachRow(Expression conjunct, Set<Integer> counted) {
        Call call = BagUses.nonEmptyTest(conjunct);
        if (call == null || !(call.arguments().get(0) instanceof Column bag) || !flattened.containsKey(bag.index())) {
            return false;
        } else if (!call.function().has(Binding.Trait.READS_FIRST_FIELD)) {
            return true;
        }
        boolean firstIsKey = group.sides().get(group.sideOf(bag.index())).keys().stream()
                .anyMatch(key -> key instanceof Column column && column.index() == 0);
        if (firstIsKey) {
            counted.add(bag.index());
        }
        return firstIsKey;
    }

    private KeyedRows flattenedRows(Set<Integer> counted) {
        List<KeyedRows> sides = new ArrayList<>();
        int offset = 0;
        for (BagPipeline pipeline : flattened.values()) {
            Group.Side side = group.sides().get(group.sideOf(pipeline.column()));
            List<Expression> conditions = new ArrayList<>();
            if (counted.contains(pipeline.column())) {
                conditions.add(
                        new Not(new IsNull(new Column(0, side.input().schema().typeAt(0)))));
            }
            if (pipeline.last().filter() != null) {
                conditions.add(pipeline.last().filter());
            }
            KeyedRows rows = KeyedRows.of(
                    Conditions.filter(side.input(), conditions, unnest.label()),
                    keysOf(side),
                    pipeline.last().fields(),
                    group.label());
            row.set(pipeline.column(), rows.tuple(offset, itemType(pipeline)));
            offset += rows.plan().schema().size();
            sides.add(rows);
        }
        for (int part = 0; part < sides.get(0).keys().size(); part++) {
            row.set(
                    part,
                    new Column(
                            ((Column) sides.get(0).keys().get(part)).index(),
                            group.schema().typeAt(part)));
        }
        return sides.size() == 1 ? sides.get(0) : KeyedRows.join(sides, false, group.distribution(), group.label());
    }

    private List<Expression> keysOf(Group.Side side) {
        return cogroup ? Cogroup.writtenKeys(side) : side.keys();
    }

    private Type itemType(BagPipeline pipeline) {
        return unnest.schema()
                .typeAt(unnest.columns().stream()
                        .filter(column -> bagAt(column) == pipeline.column())
                        .findFirst()
                        .orElseThrow());
    }

    private int bagAt(int column) {
        return BagPipeline.of(chain.fields().get(column)).orElseThrow().column();
    }

    /** Null if it is not known what an aggregate gives for no rows. */
    private @Nullable Plan withAggregates(KeyedRows rows, EmptySides absent) {
        List<Group.Side> sides = new ArrayList<>();
        int offset = rows.plan().schema().size();
        Expression unmatched = new IsNull(new Column(offset, group.schema().typeAt(0)));
        int next = offset + rows.keys().size();
        for (int index = 0; index < group.sides().size(); index++) {
            Group.Side side = group.sides().get(index);
            if (!side.collects()) {
                sides.add(new Group.Side(side.input(), keysOf(side), false, side.aggregates()));
            }
            for (int i = 0; i < side.aggregates().size(); i++) {
                int column = group.firstColumn(index) + i;
                Constant empty = cogroup
                        ? absent.valueOf(index, column)
                        : new Constant(null, group.schema().typeAt(column));
                if (empty == null) {
                    return null;
                }
                Expression value = new Column(next++, group.schema().typeAt(column));
                row.set(
                        column,
                        empty.value() == null
                                ? value
                                : new Conditional(List.of(unmatched), List.of(empty, value), value.type()));
            }
        }
        if (sides.isEmpty()) {
            return rows.plan();
        }
        KeyedRows aggregates = KeyedRows.grouped(List.copyOf(sides), group.distribution(), group.label());
        return KeyedRows.join(List.of(rows, aggregates), cogroup, group.distribution(), group.label())
                .plan();
    }

    /** The tuples are built in a projection of their own, which merges with the one that takes them apart. */
    private Plan result(Plan rows, UnaryOperator<Expression> restate, RuleContext context) {
        List<Expression> values = new ArrayList<>(Expressions.row(rows.schema()));
        List<Field> columns = new ArrayList<>(rows.schema().fields());
        List<Expression> fields = new ArrayList<>();
        for (Expression field : chain.fields()) {
            if (unnest.columns().contains(fields.size())) {
                fields.add(row.get(bagAt(fields.size())));
            } else {
                fields.add(new Column(values.size(), field.type()));
                values.add(restate.apply(field));
                columns.add(new Field(null, field.type()));
            }
        }
        Plan computed = values.size() == rows.schema().size()
                ? rows
                : new Project(rows, List.copyOf(values), Schema.of(columns), unnest.label());
        return chain.mergedInto(new Project(computed, List.copyOf(fields), unnest.schema(), unnest.label()), context);
    }
}
