package trotter.lsp;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import trotter.language.analysis.MacroAliases;
import trotter.language.parameter.Placeholders;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.symbol.Symbol;
import trotter.language.symbol.Symbols;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.session.command.HelpTopics;

/** What the editor shows for the word under the pointer. It is plain text, so that no name or value is taken for markup. */
final class Hovers {
    private Hovers() {}

    static Optional<Hover> at(DocumentAnalysis script, Position position) {
        List<Symbols.Occurrence> names = script.at(position);
        // Where a parameter stands for a relation or a field, the type says more than the value.
        return Stream.concat(names.stream().filter(name -> name.symbol().type() != null), names.stream())
                .findFirst()
                .map(name -> hover(
                        MacroAliases.asWritten(describe(name.symbol()), name.place()), script.range(name.place())))
                .or(() -> help(script.document().lines(), position));
    }

    private static String describe(Symbol symbol) {
        return switch (symbol.role()) {
            case RELATION ->
                relation(symbol.name(), Objects.requireNonNull(symbol.type()).inner());
            case NESTED_ALIAS, FIELD ->
                field(new Field(symbol.name(), Objects.requireNonNullElse(symbol.type(), ByteArrayType.UNRESOLVED)));
            case FUNCTION ->
                "DEFINE " + symbol.name() + " " + symbol.text()
                        + new HelpTopics()
                                .find(symbol.text().replaceFirst("(?s)\\s*\\(.*", ""))
                                .map(entry -> "\n\n" + entry)
                                .orElse("");
            case MACRO -> "DEFINE " + symbol.text();
            case PARAMETER ->
                "$" + symbol.name()
                        + (Placeholders.occurIn(symbol.text())
                                ? " gets its value when the script runs"
                                : " = " + symbol.text());
            case SCRIPT -> symbol.name();
        };
    }

    private static String relation(String name, Schema schema) {
        if (!schema.known()) {
            return name
                    + (schema.equals(Schema.UNRESOLVED) ? ": its schema cannot be worked out here" : " has no schema");
        }
        return schema.fields().stream()
                .map(Hovers::field)
                .collect(Collectors.joining(",\n  ", name + ": {\n  ", "\n}"));
    }

    private static String field(Field field) {
        return field.type() == ByteArrayType.UNRESOLVED
                ? field.toString().replaceFirst("bytearray$", "?")
                : field.toString();
    }

    /** Grunt's help on a keyword, a command or a built-in function. */
    private static Optional<Hover> help(LineIndex lines, Position position) {
        int offset = lines.offset(position);
        List<Token> tokens = Syntax.tokens(lines.text());
        for (int at = 0; at < tokens.size(); at++) {
            Token word = tokens.get(at);
            boolean called = at + 1 < tokens.size()
                    && tokens.get(at + 1).is("(")
                    && (at == 0 || !tokens.get(at - 1).is("."));
            if (word.kind() == Token.Kind.WORD
                    && word.start() <= offset
                    && offset <= word.end()
                    && (called || word.isKeyword() || Keywords.isCommand(word.key()))) {
                return new HelpTopics()
                        .find(word.text())
                        .map(entry -> hover(entry, lines.range(word.start(), word.end())));
            }
        }
        return Optional.empty();
    }

    private static Hover hover(String text, Range word) {
        return new Hover(new MarkupContent(MarkupKind.PLAINTEXT, text.strip()), word);
    }
}
