package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import trotter.session.outcome.ExitCode;

/** Makes a throwable that ends any thread a message and a failed run. */
final class UncaughtErrors implements Thread.UncaughtExceptionHandler {
    /** Read now, since no class may be loadable when it is needed. */
    private final int exitCode = ExitCode.OTHER.number();

    private final byte[] lastResort =
            "error: a thread failed, and so did describing why\n".getBytes(StandardCharsets.UTF_8);

    private final Runnable cancel;
    private final PrintStream err;
    private final boolean verbose;
    private boolean failed;
    private boolean exitingWithSuccess;

    UncaughtErrors(Runnable cancel, PrintStream err, boolean verbose) {
        this.cancel = cancel;
        this.err = err;
        this.verbose = verbose;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable fault) {
        boolean first;
        boolean tooLate;
        synchronized (this) {
            first = !failed;
            tooLate = exitingWithSuccess;
            failed = true;
        }
        try {
            if (first) {
                describe(thread, fault);
            }
            // Other threads may be waiting for the one that died.
            cancel.run();
        } catch (Throwable secondary) {
            err.write(lastResort, 0, lastResort.length);
        } finally {
            if (tooLate) {
                // Only this can change the exit code once shutdown hooks run.
                Runtime.getRuntime().halt(exitCode);
            }
        }
    }

    /** It uses only classes that every JVM has loaded, and so no {@code +} on strings. */
    private void describe(Thread thread, Throwable fault) {
        StringBuilder message = new StringBuilder("error: the thread '")
                .append(thread.getName())
                .append("' failed: ")
                .append(fault);
        if (fault.getCause() != null) {
            message.append("\n  = caused by ").append(fault.getCause());
        }
        err.println(message.append(verbose ? "" : "\n  = pig -v shows where"));
        if (verbose) {
            fault.printStackTrace(err);
        }
    }

    /** The process's exit code, given that of the command. */
    synchronized int exitCode(int ofCommand) {
        exitingWithSuccess = !failed && ofCommand == 0;
        return failed ? exitCode : ofCommand;
    }
}
