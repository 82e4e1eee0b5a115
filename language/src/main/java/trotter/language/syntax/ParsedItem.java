package trotter.language.syntax;

import java.util.List;
import trotter.language.source.Span;

/** What the parser reads at a time: a statement, or something for macro expansion to remove. */
public sealed interface ParsedItem permits Statement, ParsedItem.Macro, ParsedItem.MacroCall, ParsedItem.Import {
    /**
     * {@code DEFINE name(parameters) RETURNS results { body }}.
     *
     * @param bodyStart the offset in the parsed text, after the brace
     */
    record Macro(Name name, List<Name> parameters, List<Name> results, int bodyStart, int bodyEnd, Span span)
            implements ParsedItem {}

    /** {@code aliases = macro(arguments);}, with each argument as the text to paste. */
    record MacroCall(List<String> aliases, Name macro, List<String> arguments, Span span) implements ParsedItem {}

    /** {@code IMPORT 'path';}. */
    record Import(Name path) implements ParsedItem {}
}
