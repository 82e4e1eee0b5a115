package trotter.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.Builtins;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagCross;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagOperator;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagUnnest;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.expression.TupleField;
import trotter.language.plan.Distinct;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.source.Span;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;

/**
 * Follows the orders that are accidents, and so differ from Apache Pig's, through a script's plans. They start in the bags of a
 * GROUP, a nested CROSS and some functions, in the keys of a map, and in the rows of a JOIN or UNION. They end at an ORDER, a nested
 * DISTINCT, or a step whose result shows them.
 */
final class RowOrders {
    private static final Set<String> COUNTS = Set.of("COUNT", "COUNT_STAR", "SIZE", "IsEmpty");

    /** How a step depends on such an order. */
    enum Dependence {
        /** It takes a bag's first rows, or joins them into one value. */
        OF_BAG,
        /** It takes a relation's first rows, or numbers them. */
        OF_ROWS,
        /** It hands the rows to a function or a command, which may or may not care. */
        IN_USERS_CODE
    }

    record Use(Dependence dependence, Span span) {}

    private final Map<Plan, AccidentalOrder> known = new IdentityHashMap<>();
    private final Map<Plan, List<Use>> uses = new IdentityHashMap<>();
    private final Map<String, AccidentalOrder> stored = new HashMap<>();
    private final Function<String, @Nullable Plan> relations;

    /** @param relations finds the plan of a scalar by its alias */
    RowOrders(Function<String, @Nullable Plan> relations) {
        this.relations = relations;
    }

    /** Ask in the order of the script, so that aliases and stored files are those of the plan's own statement. */
    List<Use> usesIn(Plan plan) {
        of(plan);
        return uses.getOrDefault(plan, List.of());
    }

    /** A later LOAD of the location reads the rows and bags as they were written. */
    void store(String location, Plan rows) {
        stored.put(location, of(rows));
    }

    private AccidentalOrder of(Plan plan) {
        AccidentalOrder order = known.get(plan);
        if (order == null) {
            List<Use> found = new ArrayList<>();
            order = derive(plan, plan.inputs().stream().map(this::of).toList(), found);
            known.put(plan, order);
            uses.put(plan, found);
        }
        return order;
    }

    private AccidentalOrder derive(Plan plan, List<AccidentalOrder> inputs, List<Use> found) {
        if (plan instanceof Load load) {
            return stored.getOrDefault(load.location().written(), AccidentalOrder.NONE);
        } else if (plan instanceof Group group) {
            return grouped(group, inputs, found);
        } else if (plan instanceof Join join) {
            return joined(join, inputs, found);
        } else if (plan instanceof Union) {
            return inputs.stream()
                    .reduce(AccidentalOrder.NONE, AccidentalOrder::or)
                    .with(true);
        }
        AccidentalOrder input = inputs.get(0);
        Row row = new Row(input, found);
        Span span = plan.label().span();
        if (plan instanceof Project project) {
            return row.tuple(project.fields()).with(input.accidental());
        }
        plan.expressions().forEach(row::value);
        if (plan instanceof Unnest unnest) {
            AccidentalOrder rows = unnested(input, unnest.columns());
            return rows.with(rows.accidental()
                    || unnest.columns().stream()
                            .anyMatch(column ->
                                    unnest.input().schema().typeAt(column).kind() == Kind.MAP));
        } else if (plan instanceof trotter.language.plan.Stream) {
            use(!input.isNone(), Dependence.IN_USERS_CODE, span, found);
            return AccidentalOrder.NONE;
        } else if (plan instanceof Rank rank) {
            use(input.accidental() && rank.keys().isEmpty(), Dependence.OF_ROWS, span, found);
            List<AccidentalOrder> fields = new ArrayList<>(List.of(AccidentalOrder.NONE));
            fields.addAll(input.fields());
            return AccidentalOrder.of(false, fields, input.field(fields.size()));
        }
        use(input.accidental() && plan instanceof Limit, Dependence.OF_ROWS, span, found);
        return plan instanceof Limit || plan instanceof Sort || plan instanceof Distinct ? input.with(false) : input;
    }

    private AccidentalOrder grouped(Group group, List<AccidentalOrder> inputs, List<Use> found) {
        AccidentalOrder keys = AccidentalOrder.NONE;
        for (int i = 0; i < inputs.size(); i++) {
            keys = keys.or(
                    new Row(inputs.get(i), found).tuple(group.sides().get(i).keys()));
        }
        List<AccidentalOrder> fields = new ArrayList<>(
                IntStream.range(0, group.keyCount()).mapToObj(keys::field).toList());
        inputs.forEach(rows -> fields.add(rows.with(true)));
        return AccidentalOrder.of(false, fields, AccidentalOrder.NONE);
    }

    private AccidentalOrder joined(Join join, List<AccidentalOrder> inputs, List<Use> found) {
        List<AccidentalOrder> fields = new ArrayList<>();
        AccidentalOrder rest = AccidentalOrder.NONE;
        for (int i = 0; i < inputs.size(); i++) {
            new Row(inputs.get(i), found).tuple(join.sides().get(i).keys());
            IntStream.range(0, join.inputs().get(i).schema().size())
                    .mapToObj(inputs.get(i)::field)
                    .forEach(fields::add);
            rest = rest.or(inputs.get(i).anyField());
        }
        boolean accidental = !join.replicated() || inputs.stream().anyMatch(AccidentalOrder::accidental);
        return join.schema().known()
                ? AccidentalOrder.of(accidental, fields, AccidentalOrder.NONE)
                : AccidentalOrder.of(accidental, List.of(), rest);
    }

    /** Each flattened column then holds one of its bag's rows. */
    private static AccidentalOrder unnested(AccidentalOrder rows, List<Integer> columns) {
        int width = Math.max(
                rows.fields().size(),
                columns.stream().mapToInt(column -> column + 1).max().orElse(0));
        return AccidentalOrder.of(
                rows.accidental()
                        || columns.stream()
                                .anyMatch(column -> rows.field(column).accidental()),
                IntStream.range(0, width)
                        .mapToObj(i -> columns.contains(i) ? rows.field(i).with(false) : rows.field(i))
                        .toList(),
                rows.field(width));
    }

    private static void use(boolean shows, Dependence dependence, Span span, List<Use> found) {
        if (shows) {
            found.add(new Use(dependence, span));
        }
    }

    /** Evaluates expressions on one row of a relation or a bag. */
    private final class Row {
        private final AccidentalOrder row;
        private final List<Use> found;
        private final Map<Expression, AccidentalOrder> done = new IdentityHashMap<>();

        Row(AccidentalOrder row, List<Use> found) {
            this.row = row;
            this.found = found;
        }

        AccidentalOrder tuple(List<Expression> expressions) {
            List<AccidentalOrder> fields = new ArrayList<>();
            AccidentalOrder rest = null;
            for (Expression expression : expressions) {
                AccidentalOrder value = value(expression);
                if (rest == null && !(expression instanceof Spread)) {
                    fields.add(value);
                } else {
                    // After a tuple of unknown width, no position is known.
                    rest = Objects.requireNonNullElse(rest, AccidentalOrder.NONE)
                            .or(expression instanceof Spread ? value.anyField() : value);
                }
            }
            return AccidentalOrder.of(false, fields, Objects.requireNonNullElse(rest, AccidentalOrder.NONE));
        }

        AccidentalOrder value(Expression expression) {
            if (expression instanceof Column column) {
                return row.field(column.index());
            }
            AccidentalOrder order = done.get(expression);
            if (order == null) {
                order = evaluate(expression);
                done.put(expression, order);
            }
            return order;
        }

        private AccidentalOrder evaluate(Expression expression) {
            if (expression instanceof Call call
                    && COUNTS.contains(call.function().spec().name())) {
                call.arguments().forEach(bag -> value(counted(bag)));
                return AccidentalOrder.NONE;
            }
            List<AccidentalOrder> operands = new ArrayList<>();
            AccidentalOrder any = AccidentalOrder.NONE;
            for (Expression child : expression.children()) {
                AccidentalOrder operand = value(child);
                operands.add(operand);
                any = any.or(operand);
            }
            if (expression instanceof Tail) {
                return AccidentalOrder.of(false, List.of(), row.anyField());
            } else if (expression instanceof ScalarRow scalar) {
                Plan relation = relations.apply(scalar.alias());
                return relation == null ? AccidentalOrder.NONE : of(relation).with(false);
            } else if (expression instanceof TupleField field) {
                return any.field(field.index());
            } else if (expression instanceof MakeTuple tuple) {
                return tuple(tuple.fields());
            } else if (expression instanceof BagOperator operator) {
                return nested(operator, operands.get(0));
            } else if (expression instanceof BagCross) {
                return AccidentalOrder.of(true, List.of(), any.anyField());
            } else if (expression instanceof Call call) {
                return called(call, operands, any);
            }
            return mayHoldBags(expression) ? any : AccidentalOrder.NONE;
        }

        /** A LIMIT keeps as many rows whatever their order. */
        private static Expression counted(Expression bag) {
            return bag instanceof BagLimit
                            || (bag instanceof BagProject project
                                    && project.fields().stream().allMatch(Column.class::isInstance))
                    ? counted(bag.children().get(0))
                    : bag;
        }

        private AccidentalOrder nested(BagOperator operator, AccidentalOrder bag) {
            AccidentalOrder rows = new Row(bag, found).tuple(operator.bodies());
            if (operator instanceof BagProject) {
                return rows.with(bag.accidental());
            } else if (operator instanceof BagUnnest unnest) {
                return unnested(bag, unnest.columns());
            } else if (operator instanceof BagLimit limit) {
                use(bag.accidental(), Dependence.OF_BAG, limit.span(), found);
            }
            return operator instanceof BagFilter ? bag : bag.with(false);
        }

        private AccidentalOrder called(Call call, List<AccidentalOrder> arguments, AccidentalOrder any) {
            String name = call.function().spec().name();
            if (!new Builtins().has(name)) {
                // An algebraic function must take its rows in any order. One that was not found is reported as that.
                boolean mayCare = !call.function().has(Binding.Trait.AGGREGATE)
                        && !call.type().equals(ByteArrayType.UNRESOLVED);
                use(mayCare && !any.isNone(), Dependence.IN_USERS_CODE, call.span(), found);
                return AccidentalOrder.NONE;
            }
            return switch (name) {
                case "BagToString", "BagToTuple" -> {
                    use(arguments.get(0).accidental(), Dependence.OF_BAG, call.span(), found);
                    yield AccidentalOrder.of(
                            false, List.of(), mayHoldBags(call) ? any.anyField() : AccidentalOrder.NONE);
                }
                case "SPRINTF" -> {
                    use(!any.isNone(), Dependence.OF_BAG, call.span(), found);
                    yield AccidentalOrder.NONE;
                }
                // Apache Pig gives these in the order of a hash table or a heap.
                case "DIFF", "SUBTRACT", "KEYSET", "VALUELIST", "VALUESET", "TOP" -> any.with(true);
                case "Distinct" -> any.with(false);
                case "TOTUPLE" -> tuple(call.arguments());
                default ->
                    any.isNone() || !call.type().kind().isComplex() ? AccidentalOrder.NONE : AccidentalOrder.ANYWHERE;
            };
        }

        private static boolean mayHoldBags(Expression expression) {
            return expression.type().kind().isComplex() || expression.type().kind() == Kind.BYTEARRAY;
        }
    }
}
