package trotter.language.source;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A problem with the user's script, data or machine. Any other exception that reaches the user is a bug of ours. */
public final class ScriptException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final List<Diagnostic> diagnostics;

    public ScriptException(List<Diagnostic> diagnostics, @Nullable Throwable cause) {
        super(diagnostics.get(0).message(), cause);
        this.diagnostics = List.copyOf(diagnostics);
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** Adds a place to the diagnostics that have none. */
    public ScriptException orAt(Span place) {
        return map(diagnostic -> diagnostic.orAt(place));
    }

    /** The same exception, with each diagnostic changed. */
    public ScriptException map(UnaryOperator<Diagnostic> change) {
        return new ScriptException(diagnostics.stream().map(change).toList(), getCause());
    }
}
