package trotter.language.source;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An error or warning for the user.
 *
 * @param message what is wrong, in lower case and with no full stop
 * @param label a few words shown under the span, such as the likely fix
 * @param replacement the edit that the label proposes, if an editor can make it
 * @param notes further lines: the schema, the data file and line, a sample, the fix
 */
public record Diagnostic(
        Severity severity,
        String message,
        @Nullable Span span,
        @Nullable String label,
        @Nullable Replacement replacement,
        List<String> notes,
        Cause cause)
        implements Serializable {
    /** The kinds of cause that analysis tells apart, since some may not hold on another machine. */
    public enum Cause {
        /** Apache Pig runs this, and Trotter does not. */
        UNSUPPORTED,
        /** A file is not on this machine. */
        ABSENT_FILE,
        /** No function, loader, storer or macro has the name. */
        UNKNOWN_NAME,
        /** A known schema lacks the field. */
        UNKNOWN_FIELD,
        /** Analysis had to leave something out, because a parameter, jar or input is missing. */
        UNCHECKED,
        OTHER
    }

    /** Some text at the diagnostic's place, and what should stand there instead. */
    public record Replacement(String written, String meant) implements Serializable {}

    /** Whether the run can go on. */
    public enum Severity {
        ERROR,
        WARNING
    }

    public static Diagnostic error(String message, @Nullable Span span) {
        return new Diagnostic(Severity.ERROR, message, span, null, null, List.of(), Cause.OTHER);
    }

    public static Diagnostic warning(String message, @Nullable Span span) {
        return new Diagnostic(Severity.WARNING, message, span, null, null, List.of(), Cause.OTHER);
    }

    public static Diagnostic unsupported(String message, @Nullable Span span) {
        return error(message, span).because(Cause.UNSUPPORTED);
    }

    /** A warning that something is not checked, with how to have it checked. */
    public static Diagnostic unchecked(String message, @Nullable Span span, String advice) {
        return warning(message, span).withNote(advice).because(Cause.UNCHECKED);
    }

    public Diagnostic because(Cause cause) {
        return new Diagnostic(severity, message, span, label, replacement, notes, cause);
    }

    public Diagnostic withLabel(@Nullable String label) {
        return new Diagnostic(severity, message, span, label, null, notes, cause);
    }

    /** Takes another's label, with the edit that it proposes. */
    public Diagnostic withLabelOf(Diagnostic other) {
        return new Diagnostic(severity, message, span, other.label, other.replacement, notes, cause);
    }

    /** Asks "did you mean" with the candidate that is nearest to what is written. If none is near, the label stays. */
    public Diagnostic withNearest(String written, Collection<String> candidates) {
        return withSuggestion(written, Suggestions.nearest(written, candidates).orElse(null));
    }

    /** Asks "did you mean". If {@code meant} is null, the label stays. */
    public Diagnostic withSuggestion(String written, @Nullable String meant) {
        return meant == null ? this : withLabel("did you mean '" + meant + "'?").withReplacement(written, meant);
    }

    public Diagnostic withReplacement(String written, String meant) {
        return new Diagnostic(severity, message, span, label, new Replacement(written, meant), notes, cause);
    }

    public Diagnostic withSeverity(Severity severity) {
        return new Diagnostic(severity, message, span, label, replacement, notes, cause);
    }

    public Diagnostic withNote(String note) {
        return withNotes(List.of(note));
    }

    public Diagnostic withNotes(List<String> more) {
        List<String> all = new ArrayList<>(notes);
        all.addAll(more);
        return new Diagnostic(severity, message, span, label, replacement, List.copyOf(all), cause);
    }

    /** The label and then the notes, for where no line of the script is shown to hang the label on. */
    public List<String> details() {
        return Stream.concat(Stream.ofNullable(label), notes.stream()).toList();
    }

    /** This diagnostic, at the given place unless it has one already. */
    public Diagnostic orAt(Span place) {
        return span == null ? new Diagnostic(severity, message, place, label, replacement, notes, cause) : this;
    }

    public ScriptException exception() {
        return exception(null);
    }

    public ScriptException exception(@Nullable Throwable cause) {
        return new ScriptException(List.of(this), cause);
    }
}
