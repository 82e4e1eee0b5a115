package trotter.session.outcome;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import trotter.compat.code.UserCodeErrors;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Turns what nobody expected into a message. */
public final class InternalErrors {
    private InternalErrors() {}

    public static ScriptException explain(Throwable fault) {
        return explain(fault, megabytes -> "PIG_HEAPSIZE=" + megabytes + " pig ...");
    }

    /** @param moreHeap how to ask for this many megabytes for the JVM that met the fault */
    public static ScriptException explain(Throwable fault, LongFunction<String> moreHeap) {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                Diagnostic problem = Diagnostic.error("out of memory, with a heap of " + megabytes + " MB", null)
                        .withLabel("give it more, as in: " + moreHeap.apply(Long.highestOneBit(megabytes) * 4));
                String place = UserCodeErrors.place(cause);
                return new ScriptException(
                        List.of(
                                place == null
                                        ? problem
                                        : problem.withNote("it ran out at " + place
                                                + "; what a function keeps outside bags cannot spill to disk")),
                        fault);
            }
        }
        StackTraceElement[] frames = fault.getStackTrace();
        String place = Arrays.stream(frames)
                .filter(frame -> frame.getClassName().startsWith("trotter."))
                .findFirst()
                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .orElse("");
        return new ScriptException(
                List.of(
                        Diagnostic.error("internal error: " + fault + place, null)
                                .withNote(
                                        "this is a bug in Trotter, not a mistake of yours; please report it with the output of pig -v")),
                fault);
    }
}
