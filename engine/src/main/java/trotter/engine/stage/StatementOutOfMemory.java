package trotter.engine.stage;

import trotter.language.source.Span;

/** Says which statement was running when the heap ran out. Its cause is the JVM's own error. */
public final class StatementOutOfMemory extends OutOfMemoryError {
    private static final long serialVersionUID = 1;

    private final Span span;

    StatementOutOfMemory(Span span, OutOfMemoryError cause) {
        super(cause.getMessage());
        this.span = span;
        initCause(cause);
        setStackTrace(cause.getStackTrace());
    }

    public Span span() {
        return span;
    }
}
