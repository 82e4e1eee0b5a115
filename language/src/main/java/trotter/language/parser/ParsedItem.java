package trotter.language.parser;

import java.util.List;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;

/** What the parser reads at a time: a statement, or something for macro expansion to remove. */
public sealed interface ParsedItem {
    /** A statement, or an error in place of one. */
    record Plain(Statement statement) implements ParsedItem {}

    /**
     * {@code DEFINE name(parameters) RETURNS results { body }}.
     *
     * @param bodyStart the offset in the parsed text, after the brace
     */
    record Macro(Name name, List<Name> parameters, List<Name> results, int bodyStart, int bodyEnd)
            implements ParsedItem {}

    /** {@code aliases = macro(arguments);}, with each argument as the text to paste. */
    record MacroCall(List<String> aliases, Name macro, List<String> arguments, Span span) implements ParsedItem {}

    /** {@code IMPORT 'path';}. */
    record Import(Name path) implements ParsedItem {}
}
