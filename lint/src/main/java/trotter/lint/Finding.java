package trotter.lint;

import trotter.language.source.Diagnostic;

/** An error, warning or note from a check, with its kind. */
public record Finding(Kind kind, Diagnostic diagnostic) {
    /** The most serious comes first. */
    public enum Kind {
        MISTAKE,
        UNSUPPORTED,
        /** The script runs, and may give another result than in Apache Pig. */
        DIFFERENCE,
        /** Something could not be checked on this machine. */
        UNCHECKED,
        WARNING,
        /** The script does something that Apache Pig refuses. */
        NOTE
    }

    public static Finding of(Diagnostic diagnostic) {
        Diagnostic.Cause cause = diagnostic.cause();
        if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
            return new Finding(cause == Diagnostic.Cause.UNSUPPORTED ? Kind.UNSUPPORTED : Kind.MISTAKE, diagnostic);
        }
        return new Finding(cause == Diagnostic.Cause.UNCHECKED ? Kind.UNCHECKED : Kind.WARNING, diagnostic);
    }
}
