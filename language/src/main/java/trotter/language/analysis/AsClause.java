package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Merges what AS declares with what an expression gives. Whatever AS leaves untyped keeps its type. */
final class AsClause {
    private AsClause() {}

    static Schema apply(Schema declared, Schema actual, Span span) {
        if (declared.size() == 0) {
            return actual;
        }
        if (actual.size() > 0 && actual.size() != declared.size()) {
            throw wrongCount(declared, actual, span).exception();
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : declared.fields()) {
            fields.add(apply(field, new Field(null, actual.typeAt(fields.size())), span));
        }
        return Schema.of(fields);
    }

    static Field apply(Field declared, Field actual, Span span) {
        return new Field(declared.name(), apply(declared.type(), actual.type(), span));
    }

    static Diagnostic wrongCount(Schema declared, Schema actual, Span span) {
        return Diagnostic.error(
                        "AS names " + Schemas.count(declared) + ", but the expression gives " + actual.size(), span)
                .withNote(Schemas.note("declared", declared))
                .withNote(Schemas.note("given", actual));
    }

    private static Type apply(Type declared, Type actual, Span span) {
        if (declared.kind() == Kind.BYTEARRAY) {
            return actual;
        }
        if (declared instanceof TupleType wanted && actual instanceof TupleType given) {
            return new TupleType(apply(wanted.schema(), given.schema(), span));
        }
        if (declared instanceof BagType wanted && actual instanceof BagType given) {
            // The rows keep their old name unless AS gives one, or casts them.
            boolean keepsName = wanted.tupleName() == null && !Coercions.changes(actual, declared);
            return wanted.schema().size() == 0
                    ? actual
                    : new BagType(
                            apply(wanted.schema(), given.schema(), span),
                            keepsName ? given.tupleName() : wanted.tupleName(),
                            false);
        }
        if (declared instanceof MapType wanted && actual instanceof MapType given) {
            return wanted.declared()
                    ? new MapType(apply(wanted.value(), given.value(), span), true, wanted.valueName())
                    : actual;
        }
        Coercions.check(actual, declared, "value", span);
        return Casters.apply(declared, Casters.of(actual));
    }
}
