package trotter.engine.remote;

/** Prints as an exception from a task did. The client may not have that exception's class. */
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
