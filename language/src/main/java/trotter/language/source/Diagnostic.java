package trotter.language.source;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error or warning for the user.
 *
 * @param message what is wrong, in lower case and with no full stop
 * @param label a few words shown under the span, such as the likely fix
 * @param notes further lines: the schema, the data file and line, a sample, the fix
 */
public record Diagnostic(
        Severity severity,
        String message,
        @Nullable Span span,
        @Nullable String label,
        List<String> notes) implements Serializable {
    /** Whether the run can go on. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public static Diagnostic error(String message, @Nullable Span span) {
        return new Diagnostic(Severity.ERROR, message, span, null, List.of());
    }

    public static Diagnostic warning(String message, @Nullable Span span) {
        return new Diagnostic(Severity.WARNING, message, span, null, List.of());
    }

    public Diagnostic withLabel(@Nullable String label) {
        return new Diagnostic(severity, message, span, label, notes);
    }

    public Diagnostic withSeverity(Severity severity) {
        return new Diagnostic(severity, message, span, label, notes);
    }

    public Diagnostic withNote(String note) {
        List<String> all = new ArrayList<>(notes);
        all.add(note);
        return new Diagnostic(severity, message, span, label, List.copyOf(all));
    }

    /** Gives a place to a diagnostic from code that knows none. */
    public Diagnostic orAt(Span place) {
        return span == null ? new Diagnostic(severity, message, place, label, notes) : this;
    }

    public ScriptException exception() {
        return new ScriptException(List.of(this), null);
    }
}
