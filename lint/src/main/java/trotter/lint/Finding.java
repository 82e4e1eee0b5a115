package trotter.lint;

import trotter.language.source.Diagnostic;

/** One thing that a check has to say about a script. */
public record Finding(Kind kind, Diagnostic diagnostic) {
    /** The gravest first. */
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

    static Finding of(Diagnostic diagnostic) {
        Diagnostic.Cause cause = diagnostic.cause();
        if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
            return new Finding(cause == Diagnostic.Cause.UNSUPPORTED ? Kind.UNSUPPORTED : Kind.MISTAKE, diagnostic);
        }
        return new Finding(cause == Diagnostic.Cause.UNCHECKED ? Kind.UNCHECKED : Kind.WARNING, diagnostic);
    }
}
