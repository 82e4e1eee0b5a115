package trotter.language.parameter;

import static trotter.language.parser.Characters.at;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Characters;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.source.Suggestions;
import trotter.language.symbol.Symbols;

/** Reads uses of parameters, and the values that are given to them. */
final class ValueReader {
    private final MappedText source;
    private final String text;
    private final ParameterScope scope;
    private final ParameterHost host;
    private final @Nullable Placeholders placeholders;
    private final @Nullable Symbols symbols;
    private boolean commandFailed;

    /** {@code $name} or <code>${name}</code>. */
    record Reference(String name, int start, int end) {}

    /** A value as written, between quotes or backticks if {@code quote} is not NUL. */
    record Written(int start, int end, char quote) {
        boolean isEmptyQuotes() {
            return quote != '\0' && end - start == 2;
        }
    }

    ValueReader(
            MappedText source,
            ParameterScope scope,
            ParameterHost host,
            @Nullable Placeholders placeholders,
            @Nullable Symbols symbols) {
        this.symbols = symbols;
        this.placeholders = placeholders;
        this.source = source;
        this.text = source.text();
        this.scope = scope;
        this.host = host;
    }

    /** The use that starts at an offset, if one does. */
    @Nullable
    Reference useAt(int start) {
        if (text.charAt(start) != '$') {
            return null;
        }
        boolean braced = at(text, start + 1) == '{';
        int nameStart = start + (braced ? 2 : 1);
        int nameEnd = nameEnd(nameStart);
        if (nameEnd == nameStart || (braced && at(text, nameEnd) != '}')) {
            return null;
        }
        return new Reference(text.substring(nameStart, nameEnd), start, braced ? nameEnd + 1 : nameEnd);
    }

    /** A name is any underscores, a letter, and then any word characters. */
    int nameEnd(int start) {
        int letter = start;
        while (at(text, letter) == '_') {
            letter++;
        }
        return Characters.isLetter(at(text, letter)) ? Characters.wordEnd(text, letter) : start;
    }

    @Nullable
    String value(Reference use) {
        ParameterValue found = scope.find(use.name);
        host.used(use.name, found == null ? null : found.text());
        if (found == null && placeholders != null) {
            if (symbols != null) {
                symbols.noteUndefined(undefined(use));
            }
            found = new ParameterValue(placeholders.parameter(use.name, source.span(use.start, use.end)), null);
        }
        if (found != null && symbols != null) {
            symbols.use(source.span(use.start, use.end), found.symbol(use.name));
        }
        return found == null ? null : found.text();
    }

    /** The value of the parameter whose name stands between two offsets. */
    ParameterValue define(int nameStart, int nameEnd, String value) {
        ParameterValue defined = new ParameterValue(value, source.span(nameStart, nameEnd));
        if (symbols != null) {
            symbols.define(defined.symbol(text.substring(nameStart, nameEnd)));
        }
        return defined;
    }

    /** An empty default often means that a value must be given, so for an editor the parameter counts as missing. */
    String emptyDefault(int nameStart, int nameEnd) {
        String name = text.substring(nameStart, nameEnd);
        Span place = source.span(nameStart, nameEnd);
        host.defaultedToEmpty(name, place);
        return symbols == null || placeholders == null ? "" : placeholders.parameter(name, place);
    }

    /** Records the parameters that occur in text which is not substituted, so that they do not count as unused. */
    void skip(int start, int end) {
        for (int offset = start; offset < end; offset++) {
            Reference use = useAt(offset);
            if (use != null) {
                host.used(use.name, null);
            }
        }
    }

    /** Throws if the site forbids a directive or backticks. */
    void permit(String command, int start, int end) {
        try {
            host.permit(command, source.span(start, end));
        } catch (ScriptException forbidden) {
            commandFailed = true;
            throw forbidden;
        }
    }

    Diagnostic undefined(Reference use) {
        Diagnostic error = Diagnostic.error("undefined parameter '" + use.name + "'", source.span(use.start, use.end))
                .withNote("give it a value with -p " + use.name + "=VALUE or %default " + use.name
                        + " 'VALUE', or write \\$ for a plain $");
        String written = text.substring(use.start, use.end);
        return Suggestions.nearest(use.name, scope.names())
                .map(meant -> error.withSuggestion(use.name, meant)
                        .withReplacement(written, written.replace(use.name, meant)))
                .orElse(error);
    }

    /**
     * Reads {@code name = value}, and gives the offset after it.
     *
     * @param inFile whether a line end or a # comment ends the value; if not, it is all the rest of the text
     */
    int assign(int offset, Map<String, ParameterValue> values, boolean inFile) {
        int start = Characters.spaceEnd(text, offset);
        int nameEnd = nameEnd(start);
        int equals = Characters.spaceEnd(text, nameEnd);
        if (nameEnd == start || at(text, equals) != '=') {
            throw Diagnostic.error(
                            "a parameter is given as name=value", source.span(start, Characters.lineEnd(text, start)))
                    .withNote("a name has letters, digits and '_', and starts with a letter")
                    .exception();
        }
        int valueStart = Characters.spaceEnd(text, equals + 1);
        int end = inFile ? Characters.lineEnd(text, valueStart) : text.length();
        Written written = written(valueStart, end, inFile ? "#" : null);
        int rest = Characters.spaceEnd(text, written.end);
        if (written.quote != '\0' && rest < end && !(inFile && "#;".indexOf(text.charAt(rest)) >= 0)) {
            // The quotes are only a part of the value, as in 'a','b'.
            written = bare(valueStart, end, inFile ? "#" : null);
        }
        values.put(text.substring(start, nameEnd), define(start, nameEnd, evaluate(written)));
        return written.end;
    }

    /** The value at an offset. Without quotes it runs to {@code end}, or to a comment mark after a space. */
    Written written(int start, int end, @Nullable String commentMark) {
        char quote = at(text, start);
        if (quote != '\'' && quote != '"' && quote != '`') {
            return bare(start, end, commentMark);
        }
        int close = Characters.quoteEnd(text, start, true);
        if (close < 0) {
            throw Diagnostic.error("this value is never closed", source.span(start, end))
                    .withLabel("add the closing quote (" + quote + ")")
                    .exception();
        }
        return new Written(start, close, quote);
    }

    private Written bare(int start, int limit, @Nullable String commentMark) {
        int end = start;
        for (int i = start; i < limit; i++) {
            if (!Characters.isSpace(text.charAt(i))) {
                end = i + 1;
            } else if (commentMark != null && (text.startsWith(commentMark, i + 1) || text.startsWith("/* ", i + 1))) {
                break;
            }
        }
        return new Written(start, end, '\0');
    }

    /** Takes off one layer of quotes, substitutes, and runs the result if it was in backticks. */
    String evaluate(Written written) {
        int margin = written.quote == '\0' ? 0 : 1;
        int end = written.end - margin;
        StringBuilder value = new StringBuilder();
        int offset = written.start + margin;
        while (offset < end) {
            Reference use = useAt(offset);
            if (use != null) {
                String replacement = value(use);
                if (replacement == null) {
                    throw undefined(use).exception();
                }
                if (value.append(replacement).length() > MappedText.MAXIMUM_LENGTH) {
                    throw MappedText.tooLong(source.span(use.start, use.end)).exception();
                }
                offset = use.end;
            } else if (text.charAt(offset) == '\\' && offset + 1 < end) {
                char escaped = text.charAt(offset + 1);
                value.append(escaped == '$' || escaped == written.quote ? "" : "\\")
                        .append(escaped);
                offset += 2;
            } else {
                value.append(text.charAt(offset++));
            }
        }
        return written.quote == '`' ? run(value.toString(), written) : value.toString();
    }

    private String run(String command, Written written) {
        permit("sh", written.start, written.end);
        if (placeholders != null) {
            return placeholders.command(command, source.span(written.start, written.end));
        }
        try {
            return host.run(command).trim();
        } catch (ScriptException thrown) {
            commandFailed = true;
            throw thrown.orAt(source.span(written.start, written.end));
        }
    }

    boolean commandFailed() {
        return commandFailed;
    }
}
