package trotter.session.completion;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.language.analysis.MacroAliases;
import trotter.language.parser.Token;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;
import trotter.language.symbol.Symbols;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.session.Session;
import trotter.session.command.Vocabulary;
import trotter.session.script.ScriptRequest;

/**
 * The aliases and fields that can be named at the cursor. To learn them, it analyses the script with a probe in place of the
 * half-typed statement. For <code>x = FOREACH a &#123; b = DISTINCT c; d = FILTER b BY e.</code> the probe is:
 *
 * <pre>
 * probe__row = LIMIT a 1;
 * probe__block = FOREACH a { b = DISTINCT c; probe__bag = b; probe__owner = FOREACH b GENERATE e; GENERATE 1; };
 * </pre>
 */
final class VisibleNames {
    private static final String PROBE = "probe__";

    private final Vocabulary vocabulary;
    private final PartialStatement statement;
    private final CursorPlace place;
    private final Source probed;

    /** What the probe defines, by the names that it writes. */
    private final Map<String, Symbol> answers = new LinkedHashMap<>();

    VisibleNames(Session session, ScriptRequest script, int cursor, PartialStatement statement, CursorPlace place) {
        this.statement = statement;
        this.place = place;
        String text = Objects.requireNonNull(script.text()).text();
        StringBuilder probe = new StringBuilder(text.substring(0, statement.start()));
        probe.append('\n').append(place.input().isEmpty() ? "" : probe(text, place));
        int end = probe.length();
        // Analysis stops here. The rest is read too, since a macro or a parameter may be defined further down.
        probe.append("DESCRIBE;\n");
        if (statement.macro() != null) {
            statement.macro().results().forEach(result -> probe.append("$" + result + " = LOAD 'x';\n"));
            probe.append("};\n");
        }
        probed = new Source(script.name(), probe + text.substring(cursor));
        vocabulary =
                session.vocabulary(ScriptRequest.ofText(probed, script.parameters(), script.parameterFiles()), end);
        definedBetween(statement.start(), end).forEach(symbol -> answers.put(written(symbol), symbol));
    }

    private static String probe(String text, CursorPlace place) {
        String input = written(text, place.input());
        String bag = written(text, place.bag());
        String owner = written(text, place.owner());
        return PROBE + "row = LIMIT " + input + " 1;\n"
                + PROBE + "block = FOREACH " + input + " { " + written(text, place.block())
                + (bag.isEmpty() ? "" : PROBE + "bag = " + bag + ";")
                + (owner.isEmpty()
                        ? ""
                        : PROBE + "owner = " + (bag.isEmpty() ? "" : "FOREACH " + bag + " GENERATE ") + owner + ";")
                + " GENERATE 1; };\n";
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    /** The relations. A macro sees only its own, and those that it is given. */
    Stream<String> relations() {
        PartialStatement.OpenMacro macro = statement.macro();
        if (macro != null) {
            return Stream.concat(
                    definedBetween(macro.bodyStart(), statement.start())
                            .filter(symbol -> symbol.role() == Symbol.Role.RELATION)
                            .map(VisibleNames::written),
                    macro.parameters().stream().map(name -> "$" + name));
        }
        Set<String> inMacros = symbols(Symbol.Role.RELATION)
                .filter(symbol -> Objects.requireNonNull(symbol.place()).call() != null)
                .map(Symbol::name)
                .collect(Collectors.toSet());
        return vocabulary.aliases().keySet().stream()
                .filter(name -> !name.startsWith(PROBE) && !inMacros.contains(name));
    }

    Stream<String> macros() {
        return symbols(Symbol.Role.MACRO).map(Symbol::name);
    }

    Stream<String> parameters() {
        PartialStatement.OpenMacro macro = statement.macro();
        return Stream.of(
                        vocabulary.parameters(),
                        macro == null ? List.<String>of() : macro.parameters(),
                        macro == null ? List.<String>of() : macro.results())
                .flatMap(Collection::stream);
    }

    /** The fields of a nested operator's bag, or else those of the row and the block's aliases, which hide them. */
    List<Field> values() {
        if (!place.bag().isEmpty()) {
            return fields("bag", type -> type);
        }
        List<Field> values = new ArrayList<>(fields("row", type -> type));
        answers.forEach((name, alias) -> {
            if (!name.startsWith(PROBE)) {
                values.removeIf(field -> name.equals(field.name()));
                values.add(new Field(name, Objects.requireNonNullElse(alias.type(), ByteArrayType.UNRESOLVED)));
            }
        });
        return values;
    }

    /** What can follow the dot: the fields of a bag, of a tuple, or of a relation that is read as a scalar. */
    List<Field> members() {
        List<Field> members = fields(
                "owner", type -> place.bag().isEmpty() ? type : type.inner().typeAt(0));
        return members.isEmpty() && place.owner().size() == 1
                ? vocabulary
                        .aliases()
                        .getOrDefault(place.owner().get(0).text(), Schema.UNKNOWN)
                        .fields()
                : members;
    }

    /** @param part picks the tuple or bag in the answer's type */
    private List<Field> fields(String question, UnaryOperator<Type> part) {
        Symbol answer = answers.get(PROBE + question);
        Type type = answer == null || answer.type() == null ? null : part.apply(answer.type());
        if (answer == null || type == null || type.kind() == Kind.MAP) {
            return List.of();
        }
        Span where = Objects.requireNonNull(answer.place());
        return type.inner().fields().stream()
                .map(field -> field.name() == null
                        ? field
                        : new Field(MacroAliases.asWritten(field.name(), where), field.type()))
                .toList();
    }

    private Stream<Symbol> symbols(Symbol.Role role) {
        return vocabulary.symbols().all().stream()
                .map(Symbols.Occurrence::symbol)
                .filter(symbol -> symbol.role() == role);
    }

    private Stream<Symbol> definedBetween(int start, int end) {
        return vocabulary.symbols().definedIn(probed).filter(symbol -> {
            int offset = Objects.requireNonNull(symbol.place()).start();
            return start <= offset && offset < end;
        });
    }

    private static String written(Symbol symbol) {
        return Objects.requireNonNull(symbol.place()).text();
    }

    private static String written(String text, List<Token> tokens) {
        return tokens.isEmpty()
                ? ""
                : text.substring(
                        tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
    }
}
