package trotter.language.parameter;

import static trotter.language.parser.Characters.at;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Characters;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Statement;

/**
 * One text with its {@code %declare} and {@code %default} lines carried out and its parameters replaced. Comments are
 * left alone, and so are macros' bodies, which are substituted for each call.
 */
public final class Substitution {
    private final MappedText source;
    private final String text;
    private final ParameterScope outer;
    private final ValueReader reader;
    private final Parameters parameters;
    private final MappedText.Editor editor;
    private final MappedText result;
    private final List<Statement> errors = new ArrayList<>();
    private final List<Statement> skipped = new ArrayList<>();
    private final Set<String> reported = new HashSet<>();

    /** Each name's values, by the offset in the result from which they hold. */
    private final Map<String, NavigableMap<Integer, ParameterValue>> declared = new HashMap<>();

    Substitution(MappedText source, ParameterScope outer, Parameters parameters, boolean verbatim) {
        this.source = source;
        this.text = source.text();
        this.outer = outer;
        this.reader = parameters.reader(source, scopeAt(Integer.MAX_VALUE));
        this.parameters = parameters;
        this.editor = new MappedText.Editor(source);
        try {
            if (!verbatim) {
                scan();
            }
        } catch (ScriptException thrown) {
            fail(
                    thrown.diagnostics().get(0),
                    reader.commandFailed()
                            ? Statement.ErrorKind.FAILED_BACKTICK
                            : Statement.ErrorKind.UNDEFINED_PARAMETER);
        }
        this.result = editor.finish();
    }

    public MappedText text() {
        return result;
    }

    /** The errors of substitution. If there are any, the text must not be parsed. */
    public List<Statement> errors() {
        return errors;
    }

    /** The half-typed directives that were left out, so that an editor can still help with the rest of the text. */
    public List<Statement> skipped() {
        return skipped;
    }

    /**
     * The parameters at an offset in the result. As in Apache Pig, one that is declared only further down has the last
     * value that the text gives it.
     */
    public ParameterScope scopeAt(int offset) {
        return new ParameterScope() {
            @Override
            public @Nullable ParameterValue find(String name) {
                NavigableMap<Integer, ParameterValue> values = declared.get(name);
                if (values == null) {
                    return outer.find(name);
                }
                Map.Entry<Integer, ParameterValue> current = values.floorEntry(offset);
                ParameterValue value = current == null ? outer.find(name) : current.getValue();
                return value == null ? values.lastEntry().getValue() : value;
            }

            @Override
            public Set<String> names() {
                return outer.under(declarations()).names();
            }
        };
    }

    /** The last value of each parameter that the text declares. */
    public Map<String, ParameterValue> declarations() {
        Map<String, ParameterValue> last = new HashMap<>();
        declared.forEach((name, values) -> last.put(name, values.lastEntry().getValue()));
        return last;
    }

    /** Gives a parameter a value from an offset in the result on. */
    public void declare(String name, ParameterValue value, int offset) {
        declared.computeIfAbsent(name, unused -> new TreeMap<>()).put(offset, value);
    }

    private void scan() {
        boolean atStart = true;
        boolean inCommand = false;
        int offset = 0;
        while (offset < text.length()) {
            char character = text.charAt(offset);
            int end = Characters.commentEnd(text, offset, inCommand);
            if (end != offset) {
                offset = end < 0 ? text.length() : end;
                continue;
            }
            if (character == '\'' || character == '`') {
                end = Math.max(offset + 1, Characters.quoteEnd(text, offset, character == '`'));
                for (int i = offset; i < end; ) {
                    i = substituteAt(i, true);
                }
            } else if (Characters.isLetter(character)) {
                end = Characters.wordEnd(text, offset);
                if (atStart) {
                    String word = text.substring(offset, end);
                    inCommand = Keywords.isCommand(word) && at(text, Characters.spaceEnd(text, end)) != '=';
                    end = word.equalsIgnoreCase("define") ? macroEnd(end) : end;
                }
            } else {
                end = character == '%' && atStart ? directive(offset) : substituteAt(offset, false);
            }
            if (character == '\n' || character == ';') {
                atStart = true;
                inCommand = false;
            } else if (!Characters.isSpace(character)) {
                // A block, a macro and a directive need no semicolon.
                atStart = !inCommand && character != '$' && (at(text, end - 1) == '}' || (atStart && character == '%'));
            }
            offset = end;
        }
    }

    /** Replaces any use or escaped dollar at an offset, and gives the offset to go on from. */
    private int substituteAt(int offset, boolean quoted) {
        char next = at(text, offset + 1);
        if (text.charAt(offset) == '\\' && (next == '$' || next == '\\')) {
            if (next == '$') {
                editor.replace(offset, offset + 2, "$");
            }
            return offset + 2;
        }
        ValueReader.Reference use = reader.useAt(offset);
        if (use == null) {
            return offset + 1;
        }
        String value = reader.value(use);
        if (value != null) {
            if (Placeholders.occurIn(value)) {
                parameters.placeholders().used(source.span(use.start(), use.end()), quoted);
            }
            editor.replace(use.start(), use.end(), value);
        } else if (reported.add(use.name())) {
            fail(reader.undefined(use), Statement.ErrorKind.UNDEFINED_PARAMETER);
        }
        return use.end();
    }

    /** After DEFINE: the end of the macro, or the same offset if it defines something else. */
    private int macroEnd(int afterDefine) {
        int body = Syntax.macroBody(text, afterDefine);
        if (body < 0) {
            return afterDefine;
        }
        int close = Characters.blockEnd(text, body);
        int end = close < 0 ? text.length() : close;
        reader.skip(body, end);
        return end;
    }

    private int directive(int start) {
        int wordEnd = Characters.wordEnd(text, start + 1);
        String word = text.substring(start + 1, wordEnd).toLowerCase(Locale.ROOT);
        if (!word.equals("declare") && !word.equals("default")) {
            return start + 1;
        }
        reader.permit(word, start, wordEnd);
        int nameStart = Characters.spaceEnd(text, wordEnd);
        int nameEnd = reader.nameEnd(nameStart);
        int valueStart = Characters.spaceEnd(text, nameEnd);
        int lineEnd = Characters.lineEnd(text, valueStart);
        ValueReader.Written written;
        try {
            if (nameEnd == nameStart || valueStart == lineEnd || text.charAt(valueStart) == '=') {
                throw Diagnostic.error("%" + word + " takes a name and then a value", source.span(start, lineEnd))
                        .withLabel("write %" + word + " name 'value'")
                        .exception();
            }
            written = reader.written(valueStart, lineEnd, "--");
        } catch (ScriptException malformed) {
            if (!parameters.skipsHalfTyped()) {
                throw malformed;
            }
            skipped.add(invalid(malformed.diagnostics().get(0), Statement.ErrorKind.UNDEFINED_PARAMETER));
            editor.replace(start, lineEnd, "");
            return lineEnd;
        }
        String name = text.substring(nameStart, nameEnd);
        int rest = Characters.spaceEnd(text, written.end());
        int end = at(text, rest) == ';' ? rest + 1 : written.end();
        editor.replace(start, end, "");
        // Once the script cannot run, none of its commands should either.
        if (word.equals("declare") || scopeAt(Integer.MAX_VALUE).value(name) == null) {
            String value = errors.isEmpty() ? reader.evaluate(written) : "";
            value = written.isEmptyQuotes() && word.equals("default") ? reader.emptyDefault(nameStart, nameEnd) : value;
            declare(name, reader.define(nameStart, nameEnd, value), editor.length());
        } else {
            reader.skip(written.start(), written.end());
        }
        return end;
    }

    private void fail(Diagnostic error, Statement.ErrorKind kind) {
        errors.add(invalid(error, kind));
    }

    private Statement invalid(Diagnostic error, Statement.ErrorKind kind) {
        return new Statement.Invalid(
                error, kind, List.of(), Objects.requireNonNullElse(error.span(), source.span(0, 0)));
    }
}
