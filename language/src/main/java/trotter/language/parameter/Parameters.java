package trotter.language.parameter;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Characters;
import trotter.language.source.MappedText;
import trotter.language.source.Source;
import trotter.language.symbol.Symbols;

/** The parameters that a script starts with, from the command line, parameter files and earlier input. Immutable. */
public final class Parameters implements ParameterScope {
    private final ParameterHost host;
    private final @Nullable Placeholders placeholders;
    private final @Nullable Symbols symbols;
    private final Map<String, ParameterValue> values;

    public Parameters(ParameterHost host) {
        this(host, null, null, Map.of());
    }

    private Parameters(
            ParameterHost host,
            @Nullable Placeholders placeholders,
            @Nullable Symbols symbols,
            Map<String, ParameterValue> values) {
        this.placeholders = placeholders;
        this.symbols = symbols;
        this.host = host;
        this.values = values;
    }

    /**
     * Adds the lines of parameter files, and then assignments such as {@code name=value}. Later ones win.
     *
     * @throws ScriptException if one is malformed, uses an undefined parameter or runs a command that fails
     */
    public Parameters with(List<String> assignments, List<Source> files) {
        Map<String, ParameterValue> added = new HashMap<>();
        for (Source file : files) {
            ValueReader reader = reader(new MappedText(file), under(added));
            String text = file.text();
            int offset = Characters.spaceEnd(text, 0);
            while (offset < text.length()) {
                if (text.charAt(offset) != '#' && text.charAt(offset) != '\n') {
                    offset = reader.assign(offset, added, true);
                }
                offset = Characters.spaceEnd(text, Characters.lineEnd(text, offset) + 1);
            }
        }
        for (String assignment : assignments) {
            reader(new MappedText(new Source("-param", assignment)), under(added))
                    .assign(0, added, false);
        }
        return withDeclared(added);
    }

    /** The same values, but no command is run, and placeholders stand for the values that are missing. */
    public Parameters with(Placeholders placeholders) {
        return new Parameters(host, placeholders, symbols, values);
    }

    /** The same values, for a script whose names are recorded as they are resolved. */
    public Parameters recordingIn(@Nullable Symbols symbols) {
        return new Parameters(host, placeholders, symbols, values);
    }

    /** Null unless names are recorded. */
    public @Nullable Symbols symbols() {
        return symbols;
    }

    /** Whether reading goes on after a half-typed directive or block, so that the names in the rest of the text are recorded. */
    public boolean skipsHalfTyped() {
        return symbols != null;
    }

    /** The record of the placeholders that have been used. It is empty unless these parameters allow placeholders. */
    public Placeholders placeholders() {
        return placeholders == null ? new Placeholders() : placeholders;
    }

    /** Adds values as they are. */
    public Parameters with(Map<String, String> added) {
        Map<String, ParameterValue> placeless = new HashMap<>();
        added.forEach((name, text) -> placeless.put(name, new ParameterValue(text, null)));
        return withDeclared(placeless);
    }

    public Parameters withDeclared(Map<String, ParameterValue> added) {
        Map<String, ParameterValue> all = new HashMap<>(values);
        all.putAll(added);
        return new Parameters(host, placeholders, symbols, all);
    }

    /** Substitutes a text, which starts out with the parameters of a scope. */
    public Substitution substitute(MappedText text, ParameterScope scope) {
        return new Substitution(text, scope, this, false);
    }

    /** Leaves a text as it is, with any dollar signs in it. */
    public Substitution verbatim(MappedText text) {
        return new Substitution(text, this, this, true);
    }

    ValueReader reader(MappedText text, ParameterScope scope) {
        return new ValueReader(text, scope, host, placeholders, symbols);
    }

    @Override
    public @Nullable ParameterValue find(String name) {
        return values.get(name);
    }

    @Override
    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }
}
