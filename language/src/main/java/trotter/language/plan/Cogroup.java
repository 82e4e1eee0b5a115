package trotter.language.plan;

import java.util.ArrayList;
import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.IsNull;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Or;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Builds Pig's GROUP and COGROUP, whose rows are {@code (group, bag, bag...)}, from a plain {@link Group}. */
public final class Cogroup {
    /**
     * One input, with keys already cast to the types that all inputs share. {@code ALL} is a constant key.
     *
     * @param inner whether groups in which its bag is empty are dropped
     */
    public record Input(Plan plan, List<Expression> keys, boolean inner) {}

    private Cogroup() {}

    /** Several keys become one tuple. The schema is that of the result. */
    public static Plan of(List<Input> inputs, Schema schema, Distribution distribution, Label label) {
        List<Group.Side> sides = new ArrayList<>();
        for (Input input : inputs) {
            List<Expression> keys = new ArrayList<>(input.keys());
            if (inputs.size() > 1) {
                keys.add(nullOwner(input.keys(), sides.size()));
            }
            sides.add(new Group.Side(input.plan(), keys, true, List.of()));
        }
        List<Field> columns = new ArrayList<>();
        sides.get(0).keys().forEach(key -> columns.add(new Field(null, key.type())));
        columns.addAll(schema.fields().subList(1, schema.size()));
        Plan groups = new Group(sides, Schema.of(columns), distribution, label);

        List<Expression> row = Expressions.row(groups.schema());
        List<Expression> keys = row.subList(0, inputs.get(0).keys().size());
        List<Expression> bags = row.subList(row.size() - inputs.size(), row.size());
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.get(i).inner()) {
                groups = new Filter(groups, hasRows(bags.get(i), label.span()), label);
            }
        }
        List<Expression> fields = new ArrayList<>();
        fields.add(keys.size() == 1 ? keys.get(0) : new MakeTuple(keys, schema.typeAt(0)));
        fields.addAll(bags);
        return new Project(groups, fields, schema, label);
    }

    /** An extra key part that stops null keys of different inputs from grouping together, as Pig's COGROUP demands. */
    public static Expression nullOwner(List<Expression> keys, int input) {
        Expression hasNull = new Or(keys.stream().<Expression>map(IsNull::new).toList());
        return new Conditional(
                List.of(hasNull),
                List.of(new Constant(input, SimpleType.INT), new Constant(0, SimpleType.INT)),
                SimpleType.INT);
    }

    /** Whether a key part is the work of {@link #nullOwner}. */
    public static boolean isNullOwner(Expression key) {
        return key instanceof Conditional choice
                && choice.conditions().get(0) instanceof Or any
                && any.operands().stream().allMatch(IsNull.class::isInstance)
                && choice.results().get(1) instanceof Constant other
                && Integer.valueOf(0).equals(other.value());
    }

    /**
     * Whether a group is sure to come from several inputs, so that its last key part keeps their null keys apart. Folding
     * aggregates may also give the group of one input several sides.
     */
    public static boolean isCogroup(Group group) {
        List<Group.Side> sides = group.sides();
        return (sides.size() > 1 && sides.stream().anyMatch(Group.Side::collects))
                || sides.stream()
                                .mapToInt(Cogroup::inputOf)
                                .filter(input -> input >= 0)
                                .distinct()
                                .count()
                        > 1;
    }

    /**
     * Whether a side of a COGROUP is sure to be alone in the groups of its null keys. It is not if folding aggregates gave its
     * input several sides.
     */
    public static boolean hasOwnNullKeys(Group group, int index) {
        Group.Side side = group.sides().get(index);
        int input = inputOf(side);
        return side.collects()
                || (input >= 0
                        && group.sides().stream()
                                        .filter(other ->
                                                !other.collects() && (inputOf(other) < 0 || inputOf(other) == input))
                                        .count()
                                == 1);
    }

    /** The number of the COGROUP's input that a side stands for, or -1 if its last key part does not tell. */
    private static int inputOf(Group.Side side) {
        Expression key = side.keys().get(side.keys().size() - 1);
        // A side that aggregates distinct rows has its keys computed before the DISTINCT.
        if (key instanceof Column column
                && side.input() instanceof Distinct distinct
                && distinct.input() instanceof Project project
                && column.index() < project.fields().size()) {
            key = project.fields().get(column.index());
        }
        return isNullOwner(key)
                        && ((Conditional) key).results().get(0) instanceof Constant owner
                        && owner.value() instanceof Integer input
                ? input
                : -1;
    }

    /** The keys of one side of a COGROUP, without the extra part. */
    public static List<Expression> writtenKeys(Group.Side side) {
        return List.copyOf(side.keys().subList(0, side.keys().size() - 1));
    }

    /** Whether a bag is not empty. */
    public static Expression hasRows(Expression bag, Span span) {
        Expression count = new Call(Binding.countRows(bag.type()), List.of(bag), span);
        return new Comparison(Comparison.Operator.GREATER, count, new Constant(0L, SimpleType.LONG));
    }
}
