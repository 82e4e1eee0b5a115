package trotter.language.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Column;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Term;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * The fields that an expression can name.
 *
 * @param name the relation, bag or tuple that has them
 * @param outer the row of the enclosing FOREACH, which a nested operator cannot see
 */
record FieldScope(String name, Schema schema, @Nullable FieldScope outer) {
    Field field(int index) {
        return index < schema.size() ? schema.fields().get(index) : new Field(null, schema.typeAt(index));
    }

    TypedExpression column(int index, Span span) {
        return new TypedExpression(new Column(index, schema.typeAt(index)), field(index), span);
    }

    /** The index of a field written as a name or a position. */
    int indexOf(Term field, Environment environment) {
        int index = find(field, environment);
        SymbolRecorder symbols = environment.symbols();
        if (symbols != null) {
            symbols.useField(field.span(), field(index));
        }
        return index;
    }

    private int find(Term field, Environment environment) {
        if (field instanceof Term.Position position) {
            if (schema.size() > 0 && position.index() >= schema.size()) {
                throw Diagnostic.error("no field $" + position.index() + " in '" + name + "'", field.span())
                        .withLabel("positions count from $0, and the last is $" + (schema.size() - 1))
                        .withNote(note())
                        .exception();
            }
            return position.index();
        }
        Term.Named named = (Term.Named) field;
        List<Integer> matches = environment.names(schema).find(named.name());
        if (matches.size() == 1) {
            return matches.get(0);
        }
        throw (matches.isEmpty()
                        ? NameErrors.noField(named, this, List.of())
                        : NameErrors.ambiguous(named, matches, this))
                .exception();
    }

    String note() {
        return Schemas.note(name, schema);
    }
}
