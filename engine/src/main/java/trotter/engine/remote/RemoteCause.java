package trotter.engine.remote;

/** Stands in for an exception from a task, whose class the client may not have. It prints as the original did. */
final class RemoteCause extends Exception {
    private static final long serialVersionUID = 1;
    private final String heading;

    RemoteCause(Throwable thrown) {
        super(thrown.getMessage(), thrown.getCause() == null ? null : new RemoteCause(thrown.getCause()));
        heading = thrown.toString();
        setStackTrace(thrown.getStackTrace());
    }

    @SuppressWarnings(
            "OverrideThrowableToString") // A stack trace is headed by this, which must name the original's class.
    @Override
    public String toString() {
        return heading;
    }
}
