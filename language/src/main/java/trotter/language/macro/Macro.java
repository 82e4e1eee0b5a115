package trotter.language.macro;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.language.parameter.ParameterValue;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Placeholders;
import trotter.language.parser.AliasRenaming;
import trotter.language.parser.Parser;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;
import trotter.language.syntax.Name;
import trotter.language.syntax.ParsedItem;
import trotter.language.syntax.Statement;

/** A macro's definition, and how often it has been called. */
final class Macro {
    private final ParsedItem.Macro definition;
    private final MappedText text;
    private int calls;

    Macro(ParsedItem.Macro definition, MappedText text) {
        this.definition = definition;
        this.text = text;
        for (List<Name> names : List.of(definition.parameters(), definition.results())) {
            Set<String> seen = new HashSet<>();
            for (Name name : names) {
                if (!seen.add(name.text())) {
                    throw Diagnostic.error("'" + name.text() + "' is listed twice", name.span())
                            .withLabel("give this one another name")
                            .exception();
                }
            }
        }
    }

    Name name() {
        return definition.name();
    }

    Symbol symbol() {
        return new Symbol(Symbol.Role.MACRO, name().text(), name().span(), definition.span(), null, signature());
    }

    /** Its parameters and results, each with a placeholder for its value. */
    Map<String, ParameterValue> unbound(Placeholders placeholders) {
        Map<String, ParameterValue> values = new LinkedHashMap<>();
        for (List<Name> names : List.of(definition.parameters(), definition.results())) {
            names.forEach(
                    name -> values.put(name.text(), new ParameterValue(placeholders.word(name.text()), name.span())));
        }
        return values;
    }

    boolean isSameAs(Macro other) {
        return name().span().toString().equals(other.name().span().toString())
                && text.text().equals(other.text.text());
    }

    MappedText body(ParsedItem.MacroCall call) {
        return text.body(definition.bodyStart(), definition.bodyEnd(), call.span());
    }

    /** Parses the body with placeholders for its arguments. A syntax error that real arguments might avoid is left out. */
    List<Statement> parseWithPlaceholders(Parameters script) {
        Placeholders placeholders = new Placeholders();
        MappedText body = new Parameters(command -> command)
                .with(placeholders)
                .recordingIn(script.symbols())
                .substitute(
                        text.body(definition.bodyStart(), definition.bodyEnd(), null),
                        script.under(unbound(placeholders)))
                .text();
        List<Statement> statements = new ArrayList<>();
        for (Parser.Parsed parsed : new Parser(body, new AliasRenaming()).parse()) {
            if (parsed.item() instanceof Statement statement
                    && !(statement instanceof Statement.Invalid error && mayBeRight(error, placeholders))) {
                statements.add(statement);
            }
        }
        return statements;
    }

    /**
     * Whether real arguments might avoid an error. The first two that a statement uses are taken to be its alias and its
     * input, and any later one may hold any text.
     */
    private static boolean mayBeRight(Statement.Invalid error, Placeholders placeholders) {
        Span place = Objects.requireNonNullElse(error.diagnostic().span(), error.span());
        return !placeholders.within(place).isEmpty()
                || placeholders.within(error.span().to(place)).stream()
                                .filter(use -> !use.quoted())
                                .count()
                        > 2;
    }

    boolean wasCalled() {
        return calls > 0;
    }

    /** The text that each parameter and result stands for in a call. */
    Map<String, ParameterValue> bind(ParsedItem.MacroCall call) {
        Map<String, ParameterValue> values = new HashMap<>();
        bind(definition.parameters(), call.arguments(), "takes", "argument", call, values);
        bind(definition.results(), call.aliases(), "returns", "relation", call, values);
        return values;
    }

    private void bind(
            List<Name> names,
            List<String> given,
            String verb,
            String noun,
            ParsedItem.MacroCall call,
            Map<String, ParameterValue> values) {
        if (names.size() != given.size()) {
            throw Diagnostic.error(
                            "macro '" + name().text() + "' " + verb + " " + names.size() + " " + noun
                                    + (names.size() == 1 ? "" : "s") + ", but the call has " + given.size(),
                            call.span())
                    .withNote(signature() + " is defined at " + name().span())
                    .exception();
        }
        for (int i = 0; i < names.size(); i++) {
            values.put(
                    names.get(i).text(),
                    new ParameterValue(given.get(i), names.get(i).span()));
        }
    }

    private String signature() {
        return name().text() + "(" + joined(definition.parameters()) + ") RETURNS "
                + (definition.results().isEmpty() ? "void" : joined(definition.results()));
    }

    private static String joined(List<Name> names) {
        return names.stream().map(Name::text).collect(Collectors.joining(", "));
    }

    /** The new names for the aliases of the next call. */
    AliasRenaming nextRenaming(Map<String, ParameterValue> values) {
        Set<String> shared = new HashSet<>();
        values.values().forEach(value -> shared.add(value.text()));
        return new AliasRenaming(name().text(), calls++, shared);
    }

    /** Refuses a body that, once parsed, has left a result without a relation. */
    void checkResults(ParsedItem.MacroCall call, AliasRenaming renaming) {
        for (int i = 0; i < call.aliases().size(); i++) {
            if (!renaming.defines(call.aliases().get(i))) {
                Name result = definition.results().get(i);
                Span place = new Span(
                        result.span().source(),
                        result.span().start(),
                        result.span().end(),
                        call.span());
                throw Diagnostic.error(
                                "macro '" + name().text() + "' never assigns its result '" + result.text() + "'", place)
                        .withLabel("the body needs $" + result.text() + " = ...;")
                        .exception();
            }
        }
    }
}
