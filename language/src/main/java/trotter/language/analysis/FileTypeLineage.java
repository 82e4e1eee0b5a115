package trotter.language.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagCross;
import trotter.language.expression.BagOperator;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagUnnest;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.MapLookup;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Spread;
import trotter.language.expression.TupleField;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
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
import trotter.language.plan.Window;
import trotter.language.plan.WindowCall;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * Follows columns from typed files through a plan, so that a STORE can give each the {@link FileType} that it was loaded
 * with. A column keeps that type only where all its values are unchanged ones. The types worked out here have the right
 * shape, but not the right names.
 */
final class FileTypeLineage {
    /** The type of a null that the script wrote, which fits any other. It is known by its identity. */
    private static final Type NULLS = new ByteArrayType(Caster.TEXT);

    private final Map<Integer, Schema> loads = new HashMap<>();
    private final Map<Plan, Schema> known = new IdentityHashMap<>();
    private final Environment environment;

    FileTypeLineage(Environment environment) {
        this.environment = environment;
    }

    void noteLoad(int id, Schema reported) {
        loads.put(id, reported);
    }

    /** The schema of a relation, with the file types of its columns. */
    Schema withFileTypes(Plan plan, Schema schema) {
        return loads.isEmpty() ? schema : FileType.copy(of(plan), schema);
    }

    /** It does without recursion, since a script may chain thousands of steps. */
    private Schema of(Plan root) {
        Deque<Plan> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Plan plan = pending.pop();
            List<Plan> missing = plan.inputs().stream()
                    .filter(input -> !known.containsKey(input))
                    .toList();
            if (!missing.isEmpty()) {
                pending.push(plan);
                missing.forEach(pending::push);
            } else if (!known.containsKey(plan)) {
                List<Schema> inputs = plan.inputs().stream()
                        .map(input -> Objects.requireNonNull(known.get(input)))
                        .toList();
                Schema row = plan.schema().known() ? row(plan, inputs) : Schema.UNKNOWN;
                known.put(plan, row.size() == plan.schema().size() ? row : plan.schema());
            }
        }
        return Objects.requireNonNull(known.get(root));
    }

    private Schema row(Plan plan, List<Schema> inputs) {
        if (plan instanceof Load load) {
            return loads.getOrDefault(load.id(), load.schema());
        } else if (plan instanceof Project project) {
            return row(project.fields(), inputs.get(0));
        } else if (plan instanceof Unnest unnest) {
            return unnested(inputs.get(0), unnest.columns());
        } else if (plan instanceof Join) {
            return sideBySide(inputs);
        } else if (plan instanceof Rank) {
            return sideBySide(List.of(schema(List.of(SimpleType.LONG)), inputs.get(0)));
        } else if (plan instanceof Window window) {
            List<Type> added = window.calls().stream()
                    .map(call -> result(call, inputs.get(0)))
                    .toList();
            return sideBySide(List.of(inputs.get(0), schema(added)));
        } else if (plan instanceof Union) {
            return inputs.stream().reduce(FileTypeLineage::merged).orElseThrow();
        } else if (plan instanceof Group group) {
            Schema keys = row(group.sides().get(0).keys(), inputs.get(0));
            for (int side = 1; side < inputs.size(); side++) {
                keys = merged(keys, row(group.sides().get(side).keys(), inputs.get(side)));
            }
            return sideBySide(
                    List.of(keys, schema(inputs.stream().<Type>map(BagType::new).toList())));
        }
        boolean picksRows =
                plan instanceof Filter || plan instanceof Sort || plan instanceof Limit || plan instanceof Distinct;
        return picksRows ? inputs.get(0) : plan.schema();
    }

    private Schema row(List<Expression> fields, Schema input) {
        return fields.stream().anyMatch(Spread.class::isInstance) ? Schema.UNKNOWN : schema(types(fields, input));
    }

    private List<Type> types(List<Expression> expressions, Schema row) {
        List<Type> types = new ArrayList<>();
        for (Expression expression : expressions) {
            types.add(type(expression, row));
        }
        return types;
    }

    private Type type(Expression expression, Schema row) {
        if (expression instanceof Column column) {
            return row.typeAt(column.index());
        } else if (expression instanceof Constant constant && constant.value() == null) {
            return NULLS;
        } else if (expression instanceof Cast cast) {
            Type operand = type(cast.operand(), row);
            return operand == NULLS ? NULLS : FileType.copy(operand, cast.type());
        } else if (expression instanceof TupleField field) {
            return type(field.tuple(), row).inner().typeAt(field.index());
        } else if (expression instanceof MapLookup lookup) {
            return type(lookup.map(), row).inner().typeAt(1);
        } else if (expression instanceof MakeTuple tuple) {
            return new TupleType(row(tuple.fields(), row));
        } else if (expression instanceof Conditional choice) {
            return merged(types(choice.results(), row));
        } else if (expression instanceof ScalarRow scalar) {
            return new TupleType(of(environment.scalar(scalar.id()).input()));
        } else if (expression instanceof BagCross cross) {
            return new BagType(sideBySide(
                    types(cross.bags(), row).stream().map(Type::inner).toList()));
        } else if (expression instanceof BagOperator nested) {
            Schema rows = type(nested.bag(), row).inner();
            return new BagType(
                    nested instanceof BagProject project
                            ? row(project.fields(), rows)
                            : nested instanceof BagUnnest unnest ? unnested(rows, unnest.columns()) : rows);
        }
        // Only built-in functions are pure.
        return expression instanceof Call call && call.function().has(Binding.Trait.PURE)
                ? result(call, row)
                : expression.type();
    }

    /** The functions that only pick or pack values keep their types. */
    private Type result(Call call, Schema row) {
        List<Expression> arguments = call.arguments();
        return switch (arguments.isEmpty() ? "" : call.function().spec().name()) {
            case "MIN", "MAX" ->
                FileType.copy(type(arguments.get(0), row).inner().typeAt(0), call.type());
            case "TOP" -> type(arguments.get(arguments.size() - 1), row);
            case "COALESCE" -> merged(types(arguments, row));
            case "TOTUPLE" -> new TupleType(row(arguments, row));
            case "CubeDimensions", "RollupDimensions" -> new BagType(row(arguments, row));
            default -> call.type();
        };
    }

    private Type result(WindowCall call, Schema row) {
        if (call instanceof WindowCall.Offset offset) {
            return merged(type(offset.value(), row), type(offset.fallback(), row));
        }
        return call instanceof WindowCall.Aggregate aggregate
                        && List.of("MIN", "MAX")
                                .contains(aggregate.function().spec().name())
                ? type(aggregate.arguments().get(0), row)
                : ByteArrayType.TEXT;
    }

    private static Schema unnested(Schema row, List<Integer> columns) {
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            types.add(columns.contains(i) ? new TupleType(row.typeAt(i).inner()) : row.typeAt(i));
        }
        return schema(types);
    }

    private static Type merged(List<Type> types) {
        return types.stream().reduce(NULLS, FileTypeLineage::merged);
    }

    private static Type merged(Type first, Type second) {
        if (first == NULLS || second == NULLS) {
            return first == NULLS ? second : first;
        } else if (first.kind() != second.kind()) {
            return ByteArrayType.TEXT;
        }
        return first.kind().isComplex()
                ? first.withInner(merged(first.inner(), second.inner()))
                : FileType.common(first, second);
    }

    private static Schema merged(Schema first, Schema second) {
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < first.size() && first.size() == second.size(); i++) {
            types.add(merged(first.typeAt(i), second.typeAt(i)));
        }
        return schema(types);
    }

    private static Schema sideBySide(List<Schema> rows) {
        return rows.stream().anyMatch(row -> row.size() == 0)
                ? Schema.UNKNOWN
                : Schema.of(rows.stream().flatMap(row -> row.fields().stream()).toList());
    }

    private static Schema schema(List<Type> types) {
        return Schema.of(types.stream().map(type -> new Field(null, type)).toList());
    }
}
