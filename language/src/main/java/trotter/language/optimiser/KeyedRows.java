package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.plan.Distribution;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * Rows that are ready for a join that a rule makes. They have a schema, and their keys are plain columns.
 *
 * @param width how many leading columns hold the rows' fields, or -1 if the first holds them all as a tuple
 */
record KeyedRows(Plan plan, List<Expression> keys, int width) {
    /** @param fields what is kept of each row, or null for all of it */
    static KeyedRows of(Plan input, List<Expression> keys, @Nullable List<Expression> fields, Label label) {
        Schema schema = input.schema();
        boolean packed = fields == null && !schema.known();
        List<Expression> values = new ArrayList<>(
                packed
                        ? List.of(new Tail(0, new TupleType(schema)))
                        : fields == null ? Expressions.row(schema) : fields);
        int width = values.size();
        List<Expression> keyColumns = new ArrayList<>();
        for (Expression key : keys) {
            int index = 0;
            while (index < values.size() && !Equivalence.same(values.get(index), key)) {
                index++;
            }
            if (index == values.size()) {
                values.add(key);
            }
            keyColumns.add(new Column(index, key.type()));
        }
        boolean unchanged = fields == null && !packed && values.size() == width;
        return new KeyedRows(
                unchanged ? input : new Project(input, List.copyOf(values), unnamed(values), label),
                List.copyOf(keyColumns),
                packed ? -1 : width);
    }

    /** One row for each key of the sides, with their aggregates. */
    static KeyedRows grouped(List<Group.Side> sides, Distribution distribution, Label label) {
        List<Expression> keys = sides.get(0).keys();
        List<Field> columns = new ArrayList<>(unnamed(keys).fields());
        for (Group.Side side : sides) {
            side.aggregates()
                    .forEach(call ->
                            columns.add(new Field(null, call.function().result().type())));
        }
        Plan group = new Group(sides, Schema.of(columns), distribution, label);
        return new KeyedRows(
                group, List.copyOf(Expressions.row(group.schema()).subList(0, keys.size())), columns.size());
    }

    static KeyedRows distinctKeys(Plan input, List<Expression> keys, Label label) {
        return grouped(List.of(new Group.Side(input, keys, false, List.of())), Distribution.DEFAULT, label);
    }

    /** The result has the first side's keys. */
    static KeyedRows join(List<KeyedRows> inputs, boolean keepsFirst, Distribution distribution, Label label) {
        List<Join.Side> sides = new ArrayList<>();
        List<Field> columns = new ArrayList<>();
        for (KeyedRows input : inputs) {
            sides.add(new Join.Side(input.plan, input.keys, keepsFirst && sides.isEmpty()));
            columns.addAll(input.plan.schema().fields());
        }
        KeyedRows first = inputs.get(0);
        return new KeyedRows(
                new Join(List.copyOf(sides), Join.Hint.NONE, Schema.of(columns), distribution, label),
                first.keys,
                first.width);
    }

    static Schema unnamed(List<Expression> values) {
        return Schema.of(
                values.stream().map(value -> new Field(null, value.type())).toList());
    }

    /** The row as a tuple, in a join where these columns start at an offset. */
    Expression tuple(int offset, Type type) {
        return width < 0 ? new Column(offset, type) : new MakeTuple(columns(offset, width), type);
    }

    /** The fields of a projection that gives the rows as they were. */
    List<Expression> unpacked() {
        return width < 0 ? List.of(new Spread(columns(0, 1).get(0))) : columns(0, width);
    }

    private List<Expression> columns(int offset, int count) {
        return IntStream.range(0, count)
                .<Expression>mapToObj(i -> new Column(offset + i, plan.schema().typeAt(i)))
                .toList();
    }
}
