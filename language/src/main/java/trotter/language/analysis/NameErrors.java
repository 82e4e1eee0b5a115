package trotter.language.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Keywords;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Term;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** The errors for undefined and ambiguous names, each with a guess at what was meant. */
final class NameErrors {
    private NameErrors() {}

    static Diagnostic noRelation(String name, Span span, List<String> aliases) {
        if (name.equals(Environment.UNNAMED)) {
            return Diagnostic.error("no relation has been defined yet", span);
        }
        return Diagnostic.error("no relation '" + name + "'", span)
                .withLabel("it must be defined before this statement")
                .withNearest(name, aliases);
    }

    /** A name that stands alone. */
    static Diagnostic noValue(Term.Named term, Scope scope) {
        FieldScope row = scope.row();
        String name = term.name();
        FieldScope outer = row.outer();
        boolean nestedAlias = scope.block() != null && scope.block().names().contains(name);
        if (outer != null && (nestedAlias || !find(name, outer.schema()).isEmpty())) {
            return noField(term, row, List.of())
                    .withLabel("a nested operator sees only its bag's fields, not the row around it")
                    .withNote(
                            "FLATTEN the bag beside '" + name + "' first, or CROSS it with a bag that holds the value");
        }
        if (nestedAlias) {
            return noField(term, row, List.of()).withLabel("this alias is defined further down in the block");
        }
        if (scope.environment().alias(name) != null && pathTo(name, row.schema()) == null) {
            return Diagnostic.error("'" + name + "' is a relation, not a field of '" + row.name() + "'", term.span())
                    .withSuggestion(name, bagOf(row))
                    .withNote(
                            "to use its rows as a bag, GROUP it and work on the result; if it has one row, name a field, as in "
                                    + name + ".$0")
                    .withNote(row.note());
        }
        return noField(
                term, row, scope.block() == null ? List.of() : scope.block().names());
    }

    /** A name before a dot. */
    static Diagnostic noBase(Term.Named term, Scope scope) {
        Diagnostic error = noValue(term, scope);
        return error.label() != null
                ? error
                : error.withNearest(term.name(), scope.environment().aliasNames());
    }

    /** {@code bag.field} inside a nested operator on that bag. */
    static Diagnostic ownBag(Term.Dereference term, FieldScope row) {
        return Diagnostic.error(
                        "a nested operator sees one row of '" + row.name() + "' at a time, not the bag", term.span())
                .withLabel("for that row's field, write "
                        + term.fields().get(0).span().text())
                .withNote("to compare rows with an aggregate of their bag, GENERATE it beside FLATTEN(" + row.name()
                        + "), and FILTER the result");
    }

    static Diagnostic noField(Term.Named term, FieldScope row, Collection<String> aliases) {
        Diagnostic error = Diagnostic.error("no field '" + term.name() + "' in '" + row.name() + "'", term.span());
        if (row.schema().size() == 0) {
            return error.withLabel("'" + row.name() + "' has no schema")
                    .withNote("name its fields with AS, or use a position such as $0");
        }
        error = error.because(Diagnostic.Cause.UNKNOWN_FIELD);
        String path = pathTo(term.name(), row.schema());
        if (path != null) {
            Diagnostic guess = error.withSuggestion(term.name(), path);
            return (mayBeKey(term.name(), row)
                            ? guess.withNote("if it is the key that you grouped by, write group")
                            : guess)
                    .withNote(row.note());
        }
        List<String> candidates = new ArrayList<>(aliases);
        for (int i = 0; i < row.schema().size(); i++) {
            String name = row.field(i).name();
            if (name != null && name.startsWith(term.name() + "::")) {
                return error.withLabel("its fields are columns of their own now, such as '"
                                + FieldNames.spelling(row.schema(), i) + "'")
                        .withNote(row.note());
            } else if (name != null) {
                candidates.add(name);
                candidates.addAll(FieldNames.tails(name));
            }
        }
        candidates.removeIf(name -> !Keywords.isWritable(name));
        return error.withNearest(term.name(), candidates).withNote(row.note());
    }

    /** Whether a field of a GROUP's bag has the type of the key. */
    private static boolean mayBeKey(String name, FieldScope row) {
        Schema members =
                bagOf(row) == null ? Schema.UNKNOWN : row.field(1).type().inner();
        return find(name, members).stream()
                .anyMatch(index ->
                        members.typeAt(index).kind() == row.field(0).type().kind());
    }

    static Diagnostic ambiguous(Term.Named term, List<Integer> matches, FieldScope row) {
        StringJoiner names = new StringJoiner("' or '", "write '", "'");
        for (int index : matches) {
            names.add(FieldNames.spelling(row.schema(), index));
        }
        return Diagnostic.error("several fields of '" + row.name() + "' are named '" + term.name() + "'", term.span())
                .withLabel(names.toString());
    }

    /** What to write if {@code relation.field} turns out to have several rows, where the current row has that field. */
    static @Nullable String insteadOfScalar(String relation, Term field, FieldScope row) {
        if (!(field instanceof Term.Named named)) {
            return null;
        }
        for (String name : List.of(relation + "::" + named.name(), named.name())) {
            for (Field own : row.schema().fields()) {
                if (own.name() != null && (own.name().equals(name) || own.name().endsWith("::" + name))) {
                    return "for the field of the current row, write " + name;
                }
            }
        }
        return null;
    }

    /** How to reach a field that lies one level down, or that has been given a prefix too many. */
    private static @Nullable String pathTo(String name, Schema schema) {
        List<String> names = new ArrayList<>(List.of(name));
        names.addAll(FieldNames.tails(name));
        for (String wanted : names) {
            List<Integer> own = find(wanted, schema);
            if (own.size() == 1) {
                return FieldNames.spelling(schema, own.get(0));
            }
            for (int i = 0; i < schema.size(); i++) {
                Field field = schema.fields().get(i);
                if (field.type().kind() != Kind.MAP
                        && !find(wanted, field.type().inner()).isEmpty()) {
                    return FieldNames.spelling(schema, i) + "." + wanted;
                }
            }
        }
        return null;
    }

    /** The first bag of a row that GROUP or CUBE made. */
    static @Nullable String bagOf(FieldScope row) {
        return "group".equals(row.field(0).name()) && row.field(1).type().kind() == Kind.BAG
                ? FieldNames.spelling(row.schema(), 1)
                : null;
    }

    private static List<Integer> find(String name, Schema schema) {
        return new FieldNames(schema).find(name);
    }
}
