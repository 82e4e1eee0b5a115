package trotter.language.analysis;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Cast;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.GenerateItem;
import trotter.language.syntax.SchemaClause;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;

/** Gives the items of a GENERATE their columns: the rules of FLATTEN, and where AS applies. */
final class GenerateItems {
    private final GeneratedColumns generation = new GeneratedColumns();
    private final Set<String> names = new HashSet<>();
    private final boolean mayVary;

    private GenerateItems(boolean mayVary) {
        this.mayVary = mayVary;
    }

    /** @param mayVary whether untyped data may give rows of another width than the schema says, as in Apache Pig */
    static GeneratedColumns analyse(List<GenerateItem> items, Scope scope, boolean mayVary) {
        GenerateItems all = new GenerateItems(mayVary);
        GenerateItem last = items.get(items.size() - 1);
        scope.translator().each(items, item -> all.add(item, item == last, scope));
        return all.generation;
    }

    private GeneratedColumns add(GenerateItem item, boolean last, Scope scope) {
        int start = generation.fields().size();
        List<TypedExpression> values = item.flatten() ? List.of(scope.value(item.term())) : scope.columns(item.term());
        TypedExpression first = values.get(0);
        scope.translator().noteDeclared(item.schema());
        if (item.schema() == null
                && (scope.hasPlaceholder(item.span())
                        || (first.isUnresolved() && (item.flatten() || first.name() == null)))) {
            scope.translator().leavesUnresolved(ResolutionState.UNRESOLVED_FIELDS);
        }
        if (item.flatten() && first.isUnresolved() && scope.environment().isRecovering()) {
            first = Coercions.cast(first, new TupleType(Schema.UNRESOLVED), first.span());
        }
        if (first.isSpread() && item.schema() != null) {
            flatten(first.whole(), item.schema(), last);
        } else if (item.flatten() && !first.isNull() && (first.kind().isComplex() || first.kind() == Kind.BYTEARRAY)) {
            flatten(first, item.schema(), last);
            if (first.kind() == Kind.TUPLE && first.name() == null && item.schema() == null) {
                // Apache Pig gives each computed tuple a numbered name, so their fields never clash.
                return generation;
            }
        } else {
            addValues(values, item.schema());
        }
        for (Field field :
                generation.fields().subList(start, generation.fields().size())) {
            if (field.name() != null && !names.add(field.name())) {
                throw Schemas.duplicate(
                                field.name(),
                                item.schema() == null
                                        ? item.span()
                                        : item.schema().span(),
                                "give one of them another name with AS")
                        .exception();
            }
        }
        return generation;
    }

    /** AS may name only the leading fields of a range. */
    private void addValues(List<TypedExpression> values, @Nullable SchemaClause clause) {
        if (clause != null && clause.schema().size() > values.size()) {
            List<Field> actual = values.stream().map(TypedExpression::field).toList();
            Diagnostic error = AsClause.wrongCount(clause.schema(), Schema.of(actual), clause.span());
            throw (values.get(0).kind().isComplex()
                            ? error.withNote("to make a column of each inner field, use FLATTEN("
                                    + values.get(0).written() + ")")
                            : error)
                    .exception();
        }
        for (int i = 0; i < values.size(); i++) {
            TypedExpression value = values.get(i);
            if (clause != null && i < clause.schema().size()) {
                Field field = AsClause.apply(clause.schema().fields().get(i), value.field(), clause.span());
                value = new TypedExpression(
                        Coercions.convert(value, field.type(), Cast.Mode.EXPLICIT), field, value.span());
            }
            generation.add(value);
        }
    }

    private void flatten(TypedExpression value, @Nullable SchemaClause clause, boolean last) {
        boolean unnest = value.kind() != Kind.TUPLE;
        boolean untyped = value.kind() == Kind.BYTEARRAY;
        boolean declared = value.type() instanceof MapType map
                ? map.declared()
                : value.type().inner().size() > 0;
        Schema inner =
                untyped ? Schema.of(List.of(value.field())) : value.type().inner();
        if (clause != null) {
            if (untyped && clause.schema().size() > 1) {
                throw AsClause.wrongCount(clause.schema(), inner, clause.span())
                        .withNote("say what it holds with a cast, as in FLATTEN((tuple(int, chararray))"
                                + value.written() + ")")
                        .exception();
            }
            Schema actual = declared || untyped ? inner : Schema.unknown(Casters.of(value.type()));
            List<Field> columns =
                    AsClause.apply(clause.schema(), actual, clause.span()).fields();
            // In Apache Pig, an AS without types does not cut the row. We copy that only at the end of a row, since
            // elsewhere it would move columns.
            if (!declared
                    && last
                    && mayVary
                    && columns.stream().allMatch(column -> column.type().kind() == Kind.BYTEARRAY)) {
                generation.addSpread(value, unnest, columns);
            } else {
                generation.addFields(value, unnest, inner, columns);
            }
        } else if (untyped && mayVary) {
            generation.addSpread(value, true, inner.fields());
        } else if (inner.size() > 0) {
            generation.addFields(
                    value,
                    unnest,
                    inner,
                    untyped ? inner.fields() : Schemas.prefixed(String.valueOf(value.name()), inner));
        } else {
            generation.addSpread(value, unnest, List.of());
        }
        if (clause == null && !declared && !untyped) {
            generation.forgetSchema();
        }
    }
}
