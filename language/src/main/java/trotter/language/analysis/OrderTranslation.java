package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.SortKey;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Operation;
import trotter.language.syntax.OrderKey;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** ORDER and RANK. */
final class OrderTranslation {
    private OrderTranslation() {}

    static Relation order(Operation.Order operation, Translator translator, RelationTarget target) {
        Relation input = translator.input(operation.input());
        return translator.keepingSchema(input, target, () -> {
            List<SortKey> keys = keys(operation.keys(), operation.comparator(), translator.scope(input));
            if (keys.size() == 1) {
                Keys.requireSimple(
                        keys.get(0).value().type(),
                        "ORDER",
                        operation.keys().get(0).column().span());
            }
            return new Sort(input.plan(), keys, target.distribution(null), target.label());
        });
    }

    static Relation rank(Operation.Rank operation, Translator translator, RelationTarget target) {
        Relation input = translator.input(operation.input());
        List<SortKey> keys = keys(operation.keys(), null, translator.scope(input));
        Schema schema = input.schema();
        if (schema.known()) {
            List<Field> fields = new ArrayList<>();
            fields.add(new Field("rank_" + input.name(), SimpleType.LONG));
            fields.addAll(schema.fields());
            schema = Schemas.withUniqueNames(
                    fields,
                    operation.span(),
                    "rename the earlier rank with FOREACH ... AS, or rank a relation of another name");
        }
        return target.of(new Rank(input.regularPlan(), keys, operation.dense(), schema, target.label()));
    }

    /** The keys of an ORDER, nested or not. */
    static List<SortKey> keys(List<OrderKey> written, @Nullable FunctionClause comparator, Scope scope) {
        if (comparator != null) {
            throw Analyser.unsupportedComparator(comparator).exception();
        }
        List<List<TypedExpression>> columns = scope.translator().each(written, key -> scope.expand(key.column()));
        List<SortKey> keys = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            for (TypedExpression column : columns.get(i)) {
                keys.add(new SortKey(
                        Coercions.toKindOf(column.whole(), Types.ordered(column.type())),
                        written.get(i).descending(),
                        column.span()));
            }
        }
        return keys;
    }
}
