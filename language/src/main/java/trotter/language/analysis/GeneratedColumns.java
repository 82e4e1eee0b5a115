package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import trotter.language.expression.BagProject;
import trotter.language.expression.BagUnnest;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.IsNull;
import trotter.language.expression.Spread;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Unnest;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

/**
 * The columns of a GENERATE. With FLATTEN of a bag or map they take three steps: compute the sources, repeat each row
 * for their items, and then pick the output from the result.
 */
final class GeneratedColumns {
    /**
     * A value that gives some columns.
     *
     * @param unnested whether the columns come from each of its items, as a tuple
     * @param pick makes the columns from the value, or from the item
     */
    private record Part(
            TypedExpression source, boolean unnested, Function<TypedExpression, List<TypedExpression>> pick) {}

    private final List<Part> parts = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<Integer> unnested = new ArrayList<>();
    private boolean known = true;
    private boolean regular = true;

    /** Adds one column, or all those of a spread. */
    void add(TypedExpression value) {
        if (value.isSpread()) {
            known = false;
            addSpread(value.whole(), false, List.of());
        } else {
            addPart(value, false, List.of(value.field()), source -> List.of(source));
        }
    }

    /** Adds the rows of a bag as they are. */
    void addRows(TypedExpression bag, List<Field> columns) {
        addFields(bag, true, Schema.of(columns), columns);
    }

    /** Adds the fields of a tuple or of each item, which have the {@code inner} schema, padded, cut and cast to the columns. */
    void addFields(TypedExpression source, boolean unnest, Schema inner, List<Field> columns) {
        addPart(source, unnest, columns, tuple -> {
            List<TypedExpression> picked = new ArrayList<>();
            for (Field column : columns) {
                TypedExpression field = TypedExpression.of(
                        Dereferences.field(tuple.expression(), picked.size(), inner.typeAt(picked.size())),
                        tuple.span());
                picked.add(new TypedExpression(
                        Coercions.convert(field, column.type(), Cast.Mode.EXPLICIT), column, tuple.span()));
            }
            return picked;
        });
    }

    /** Adds as many fields as a tuple or each item really has. A null gives one for each declared column. */
    void addSpread(TypedExpression source, boolean unnest, List<Field> declared) {
        regular = false;
        addPart(source, unnest, declared, tuple -> {
            Expression fields = tuple.expression();
            if (declared.size() > 1) {
                Constant nulls = new Constant(new Tuple(new Object[declared.size()]), fields.type());
                fields = new Conditional(List.of(new IsNull(fields)), List.of(nulls, fields), fields.type());
            }
            return List.of(TypedExpression.of(new Spread(fields), tuple.span()));
        });
    }

    void forgetSchema() {
        known = false;
    }

    /** The columns so far. */
    List<Field> fields() {
        return fields;
    }

    /** The schema as the script sees it. */
    Schema schema() {
        return known ? Schema.of(fields) : unknownSchema();
    }

    Plan plan(Plan input, Label label, Windows windows) {
        Schema schema = regular ? schema() : unknownSchema();
        if (unnested.isEmpty()) {
            return windows.plan(new Project(input, output(), schema, label));
        }
        Plan sources = windows.plan(new Project(input, sources(), sourceSchema(false), label));
        return new Project(new Unnest(sources, unnested, sourceSchema(true), label), output(), schema, label);
    }

    /** The same steps on the rows of a bag. */
    Expression over(Expression bag) {
        Expression rows = unnested.isEmpty()
                ? new BagUnnest(bag, List.of(), bag.type())
                : new BagUnnest(
                        new BagProject(bag, sources(), new BagType(sourceSchema(false))),
                        unnested,
                        new BagType(sourceSchema(true)));
        return new BagProject(rows, output(), new BagType(schema()));
    }

    private void addPart(
            TypedExpression source,
            boolean unnest,
            List<Field> columns,
            Function<TypedExpression, List<TypedExpression>> pick) {
        if (unnest) {
            unnested.add(parts.size());
        }
        parts.add(new Part(source, unnest, pick));
        fields.addAll(columns);
    }

    private List<Expression> sources() {
        return parts.stream().map(part -> part.source().expression()).toList();
    }

    private Schema sourceSchema(boolean afterUnnest) {
        List<Field> sources = new ArrayList<>();
        for (Part part : parts) {
            sources.add(new Field(
                    null, afterUnnest ? typeAfterUnnest(part) : part.source().type()));
        }
        return Schema.of(sources);
    }

    private static Type typeAfterUnnest(Part part) {
        return part.unnested()
                ? new TupleType(part.source().type().inner())
                : part.source().type();
    }

    private List<Expression> output() {
        List<Expression> output = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            TypedExpression source = unnested.isEmpty()
                    ? part.source()
                    : TypedExpression.of(
                            new Column(i, typeAfterUnnest(part)), part.source().span());
            for (TypedExpression column : part.pick().apply(source)) {
                output.add(column.expression());
            }
        }
        return output;
    }

    private Schema unknownSchema() {
        return Schema.unknown(
                Casters.of(parts.stream().map(part -> part.source().type()).toList()));
    }
}
