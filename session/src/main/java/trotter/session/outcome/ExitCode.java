package trotter.session.outcome;

/** How a run ended, numbered as Apache Pig does. */
public enum ExitCode {
    SUCCESS(0),
    ALL_STORES_FAILED(2),
    SOME_STORES_FAILED(3),
    NOTHING_TO_CHECK(4),
    /** A missing script, an undefined parameter or a failed command. */
    UNAVAILABLE(5),
    /** Invalid Pig Latin, an existing output, a failed DUMP or a stop by {@code -F}. */
    INVALID(6),
    BAD_FLAG(7),
    /** An unknown command, an unfinished statement, a bad SET, a failed backtick or an internal error. */
    OTHER(8),
    CANCELLED(130);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }
}
