package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.Expression;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/**
 * The keys of a GROUP or JOIN, cast to the types that all inputs share.
 *
 * @param fields the shared types, under the first input's names
 */
record Keys(List<List<Expression>> byInput, List<Field> fields) {
    /** @param spans where each input stands */
    static Keys unify(List<List<TypedExpression>> written, List<Span> spans, String operator) {
        List<TypedExpression> first = written.get(0);
        for (int input = 1; input < written.size(); input++) {
            int count = written.get(input).size();
            if (count != first.size()) {
                throw Diagnostic.error(
                                "the inputs of " + operator + " have different numbers of keys", spans.get(input))
                        .withLabel(count + " here, but " + first.size() + " in the first input")
                        .exception();
            }
        }
        List<Field> fields = new ArrayList<>();
        for (int part = 0; part < first.size(); part++) {
            fields.add(new Field(first.get(part).name(), sharedType(written, part, operator)));
        }
        List<List<Expression>> byInput = new ArrayList<>();
        for (List<TypedExpression> keys : written) {
            List<Expression> cast = new ArrayList<>();
            for (TypedExpression key : keys) {
                cast.add(Coercions.toKindOf(key.whole(), fields.get(cast.size()).type()));
            }
            byInput.add(cast);
        }
        if (fields.size() == 1) {
            requireSimple(fields.get(0).type(), operator, first.get(0).span());
        }
        return new Keys(byInput, fields);
    }

    static void requireSimple(Type key, String operator, Span span) {
        if (key.kind() == Kind.BAG || key.kind() == Kind.MAP) {
            throw Diagnostic.error("a " + key.kind() + " cannot be the key of " + operator, span)
                    .withNote(
                            key.kind() == Kind.MAP
                                    ? "use one of its values, as in m#'key'"
                                    : "FLATTEN it first, or use a value computed from it, such as its COUNT")
                    .exception();
        }
    }

    private static Type sharedType(List<List<TypedExpression>> written, int part, String operator) {
        Type shared = written.get(0).get(part).type();
        for (List<TypedExpression> keys : written) {
            TypedExpression key = keys.get(part);
            if (key.isSpread() && written.size() > 1) {
                throw Diagnostic.error("an input without a schema cannot be matched by all its fields", key.span())
                        .withNote("list the positions, as in ($0, $1), or declare a schema with AS")
                        .exception();
            }
            Type wider = Types.common(shared, key.type());
            if (wider == null) {
                throw key.error("the keys of " + operator + " cannot be matched: " + shared.kind() + " with "
                                + key.kind())
                        .withNote(Coercions.advice(key, shared))
                        .exception();
            }
            shared = wider;
        }
        return shared;
    }
}
