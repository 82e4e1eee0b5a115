package trotter.embed;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.session.Driver;

/**
 * The statements that a PigUnit test replaces. Each is matched by the alias that it assigns, or else by its first word,
 * ignoring case.
 */
public final class Overrides implements Driver.Rewriter {
    private final Map<String, String> replacements;
    private @Nullable Span replaced;
    private @Nullable String lastStored;

    public Overrides(Map<String, String> replacements) {
        this.replacements = replacements;
    }

    /** The alias in the script's last STORE, whether or not that was replaced. */
    public @Nullable String lastStored() {
        return lastStored;
    }

    @Override
    public @Nullable String replace(Statement statement) {
        if (statement instanceof Statement.Store store && store.input() instanceof Operation.Reference input) {
            lastStored = input.alias();
        }
        // Statements from a macro are matched by the macro call in the script.
        Span written = statement.span().outermost();
        String text = written == statement.span()
                        && statement instanceof Statement.Assignment assignment
                        && assignment.alias() != null
                ? replacements.get(assignment.alias().text())
                : byFirstWord(written.text());
        if (text == null) {
            return null;
        }
        boolean repeated = written != statement.span() && written.equals(replaced);
        replaced = written;
        return repeated ? "" : text + "\n";
    }

    private @Nullable String byFirstWord(String statement) {
        List<Token> tokens = Syntax.tokens(statement);
        if (tokens.size() < 2) {
            return null;
        }
        String word = tokens.get(0).text();
        if (tokens.get(1).is("=")) {
            return replacements.get(word);
        }
        return replacements.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(word))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }
}
