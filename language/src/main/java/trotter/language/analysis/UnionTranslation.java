package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Union;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** UNION, by position or ONSCHEMA. */
final class UnionTranslation {
    private static final int ABSENT = -1;

    private final Environment environment;
    private final List<Field> fields = new ArrayList<>();

    private UnionTranslation(Environment environment) {
        this.environment = environment;
    }

    static Relation translate(Operation.Union operation, Translator translator, RelationTarget target) {
        List<Relation> inputs = translator.each(operation.inputs(), translator::input);
        List<Plan> plans = new ArrayList<>();
        if (!operation.onSchema() && !haveOneWidth(inputs)) {
            List<Type> types = new ArrayList<>();
            for (Relation input : inputs) {
                plans.add(input.plan());
                types.add(new TupleType(input.schema()));
            }
            return target.of(new Union(plans, Schema.unknown(Casters.of(types)), target.label()));
        }
        UnionTranslation union = new UnionTranslation(translator.environment());
        List<List<Integer>> sources = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Span span = operation.inputs().get(i).span();
            sources.add(
                    operation.onSchema()
                            ? union.addByName(inputs.get(i), span)
                            : union.addByPosition(inputs.get(i), span));
        }
        Schema schema = Schema.of(union.fields);
        for (int i = 0; i < inputs.size(); i++) {
            plans.add(conform(inputs.get(i), sources.get(i), schema, target.label()));
        }
        return target.of(new Union(plans, schema, target.label()));
    }

    private static boolean haveOneWidth(List<Relation> inputs) {
        int width = inputs.get(0).schema().size();
        return inputs.stream()
                .allMatch(input -> input.schema().known() && input.schema().size() == width);
    }

    /** Merges an input's fields into the result's, and gives the input's position for each of those. */
    private List<Integer> addByPosition(Relation input, Span span) {
        List<Integer> sources = new ArrayList<>();
        for (Field field : input.schema().fields()) {
            int index = sources.size();
            if (index == fields.size()) {
                fields.add(field);
            } else {
                merge(
                        index,
                        fields.get(index).name() == null
                                ? field.name()
                                : fields.get(index).name(),
                        field,
                        input,
                        span);
            }
            sources.add(index);
        }
        return sources;
    }

    private List<Integer> addByName(Relation input, Span span) {
        List<Field> own = input.schema().fields();
        if (!input.schema().known() || own.stream().anyMatch(field -> field.name() == null)) {
            throw Diagnostic.error(
                            "UNION ONSCHEMA needs a schema that names every field of '" + input.shown() + "'", span)
                    .withLabel("name them with AS")
                    .withNote(Schemas.note(input.shown(), input.schema()))
                    .exception();
        }
        FieldNames names = environment.names(input.schema());
        FieldNames earlier = new FieldNames(Schema.of(fields));
        List<Integer> sources = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < fields.size(); i++) {
            String name = Objects.requireNonNull(fields.get(i).name());
            List<Integer> matches = matches(name, names, own, earlier);
            int source = matches.isEmpty() ? ABSENT : matches.get(0);
            if (source != ABSENT) {
                String other = Objects.requireNonNull(own.get(source).name());
                String shorter = other.length() < name.length() ? other : name;
                if (matches.size() > 1 || !taken.add(source)) {
                    throw Diagnostic.error("UNION ONSCHEMA finds several fields to match with '" + shorter + "'", span)
                            .withLabel("rename them with AS")
                            .withNote(Schemas.note("earlier inputs", Schema.of(fields)))
                            .withNote(Schemas.note(input.shown(), input.schema()))
                            .exception();
                }
                merge(i, shorter, own.get(source), input, span);
            }
            sources.add(source);
        }
        for (int i = 0; i < own.size(); i++) {
            if (!taken.contains(i)) {
                fields.add(own.get(i));
                sources.add(i);
            }
        }
        return sources;
    }

    /** The field of that name or, failing that, the unclaimed ones whose names differ from it only by a prefix. */
    private static List<Integer> matches(String name, FieldNames names, List<Field> own, FieldNames earlier) {
        if (names.has(name)) {
            return names.find(name);
        }
        List<Integer> matches = new ArrayList<>(names.find(name));
        for (String tail : FieldNames.tails(name)) {
            if (names.has(tail)) {
                matches.addAll(names.find(tail));
            }
        }
        matches.removeIf(index -> earlier.has(own.get(index).name()));
        return matches;
    }

    private void merge(int index, @Nullable String name, Field field, Relation input, Span span) {
        Type earlier = fields.get(index).type();
        Type merged = Types.union(earlier, field.type());
        if (merged == null) {
            throw Diagnostic.error(
                            "UNION cannot merge " + earlier.kind() + " with "
                                    + field.type().kind() + " in " + (name == null ? "$" + index : "'" + name + "'"),
                            span)
                    .withLabel("cast one of them in a FOREACH first")
                    .withNote(Schemas.note(input.shown(), input.schema()))
                    .exception();
        }
        fields.set(index, new Field(name, merged));
    }

    private static Plan conform(Relation input, List<Integer> sources, Schema schema, Label label) {
        FieldScope row = input.row();
        List<Expression> columns = new ArrayList<>();
        boolean changes = input.schema().size() != schema.size();
        for (int i = 0; i < schema.size(); i++) {
            int source = i < sources.size() ? sources.get(i) : ABSENT;
            Expression column = source == ABSENT
                    ? new Constant(null, schema.typeAt(i))
                    : Coercions.toKindOf(row.column(source, label.span()), schema.typeAt(i));
            changes |= source != i || !(column instanceof Column);
            columns.add(column);
        }
        return changes ? new Project(input.plan(), columns, schema, label) : input.regularPlan();
    }
}
