package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.session.outcome.ExitCode;

/**
 * Prints a message and fails the run when a thread dies of an uncaught exception, or a user's function calls {@code
 * System.exit}.
 */
final class UncaughtErrors implements Thread.UncaughtExceptionHandler {
    /** Read in advance, because loading {@link ExitCode} could itself fail when a thread has just died. */
    private final int exitCode = ExitCode.OTHER.number();

    private final byte[] lastResort =
            "error: a thread failed, and so did describing why\n".getBytes(StandardCharsets.UTF_8);

    private final Runnable cancel;
    private final PrintStream err;
    private final boolean verbose;
    private boolean failed;
    private boolean ended;
    private boolean exitingWithSuccess;

    UncaughtErrors(Runnable cancel, PrintStream err, boolean verbose) {
        this.cancel = cancel;
        this.err = err;
        this.verbose = verbose;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        boolean first;
        boolean tooLate;
        synchronized (this) {
            first = !failed;
            tooLate = exitingWithSuccess;
            failed = true;
        }
        try {
            if (first) {
                describe(thread, thrown);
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

    /** Avoids {@code +} on strings and anything else that may load a class, since class loading may be what failed. */
    private void describe(Thread thread, Throwable thrown) {
        StringBuilder message = new StringBuilder("error: the thread '")
                .append(thread.getName())
                .append("' failed: ")
                .append(thrown);
        if (thrown.getCause() != null) {
            message.append("\n  = caused by ").append(thrown.getCause());
        }
        err.println(message.append(verbose ? "" : "\n  = pig -v shows where"));
        if (verbose) {
            thrown.printStackTrace(err);
        }
    }

    /** Runs in a shutdown hook. A function's {@code System.exit(0)} would otherwise pass for a run that succeeded. */
    void shutDown(Runnable stop, Watchdog watchdog) {
        if (!hasEnded()) {
            watchdog.signalled();
        }
        StackTraceElement caller = hasEnded() ? null : exitInJob();
        if (caller != null) {
            err.println("error: System.exit ended a job, at " + caller);
            err.println("  = a function, loader or storer should throw an exception instead");
        }
        stop.run();
        if (caller != null) {
            Runtime.getRuntime().halt(exitCode);
        }
    }

    private synchronized boolean hasEnded() {
        return ended;
    }

    /** Where a job's code called {@code System.exit}. It is null after a signal, or a control script's own exit. */
    private static @Nullable StackTraceElement exitInJob() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            List<StackTraceElement> callers = Arrays.stream(stack)
                    .dropWhile(frame -> !frame.getClassName().equals("java.lang.Runtime")
                            || !frame.getMethodName().equals("exit"))
                    .dropWhile(frame -> frame.getClassName().startsWith("java.lang."))
                    .toList();
            if (callers.stream().anyMatch(frame -> frame.getClassName().matches("trotter\\.(engine|formats)\\..*"))) {
                return callers.get(0);
            }
        }
        return null;
    }

    /** The process's exit code, given that of the command. */
    synchronized int exitCode(int ofCommand) {
        ended = true;
        exitingWithSuccess = !failed && ofCommand == 0;
        return failed ? exitCode : ofCommand;
    }
}
