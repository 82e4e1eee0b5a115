package trotter.session.check;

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

    public static Finding ofError(Diagnostic error) {
        return new Finding(error.cause() == Diagnostic.Cause.UNSUPPORTED ? Kind.UNSUPPORTED : Kind.MISTAKE, error);
    }
}
