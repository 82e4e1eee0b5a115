package trotter.language.parser;

import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives the aliases in a macro's body names that belong to one call, as Pig does: {@code macro_NAME_ALIAS_N}. */
public final class AliasRenaming {
    private final @Nullable String macro;
    private final int call;
    private final Set<String> shared;
    private final Set<String> defined = new HashSet<>();
    private final NavigableMap<Integer, NewName> changes = new TreeMap<>();

    private record NewName(int end, String name) {}

    /** Renames nothing: for text outside macros. */
    public AliasRenaming() {
        this(null, 0, Set.of());
    }

    /** @param shared the arguments and results of the call, which keep their names */
    public AliasRenaming(@Nullable String macro, int call, Set<String> shared) {
        this.macro = macro;
        this.call = call;
        this.shared = shared;
    }

    /** A stretch of the parsed text, with the new names in it. */
    public String apply(String text, int start, int end) {
        StringBuilder renamed = new StringBuilder();
        int done = start;
        for (Map.Entry<Integer, NewName> change : changes.subMap(start, end).entrySet()) {
            renamed.append(text, done, change.getKey()).append(change.getValue().name);
            done = change.getValue().end;
        }
        return renamed.append(text, done, end).toString();
    }

    /** Whether the text gives a relation to an alias. */
    public boolean defines(String alias) {
        return defined.contains(alias);
    }

    /** An alias that is being defined. */
    String define(Token alias) {
        defined.add(alias.text());
        return field(alias, true);
    }

    /** An alias that is read as a relation. */
    String relation(TokenCursor cursor, Token alias) {
        if (macro != null && !defined.contains(alias.text()) && !shared.contains(alias.text())) {
            throw cursor.error("no relation '" + alias.text() + "' in macro '" + macro + "'", alias)
                    .withNearest(alias.text(), defined)
                    .withNote(
                            "a macro sees only its own aliases: pass the relation as an argument, and use it as $name")
                    .exception();
        }
        return field(alias, true);
    }

    /**
     * A name in an expression, which may be an alias or have aliases as prefixes.
     *
     * @param whole false after a dot, where only the prefixes can be aliases
     */
    String field(Token name, boolean whole) {
        if (macro == null) {
            return name.text();
        }
        String[] parts = name.text().split("::", -1);
        for (int i = 0; i < (whole ? parts.length : parts.length - 1); i++) {
            if (defined.contains(parts[i]) && !shared.contains(parts[i])) {
                parts[i] = "macro_" + macro + "_" + parts[i] + "_" + call;
            }
        }
        String renamed = String.join("::", parts);
        changes.put(name.start(), new NewName(name.end(), renamed));
        return renamed;
    }
}
