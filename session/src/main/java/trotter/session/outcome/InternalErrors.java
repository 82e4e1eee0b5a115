package trotter.session.outcome;

import java.util.Arrays;
import java.util.function.LongFunction;
import trotter.compat.code.UserCodeErrors;
import trotter.engine.stage.StatementOutOfMemory;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** Turns an unexpected exception into a message: either the heap ran out, or it is a bug of ours. */
public final class InternalErrors {
    private InternalErrors() {}

    public static ScriptException explain(Throwable thrown) {
        return explain(thrown, megabytes -> "PIG_HEAPSIZE=" + megabytes + " pig ...");
    }

    /** @param moreHeap how to ask for this many megabytes for the JVM that ran out of memory */
    public static ScriptException explain(Throwable thrown, LongFunction<String> moreHeap) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                Span span = cause instanceof StatementOutOfMemory located ? located.span() : null;
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                Diagnostic problem = Diagnostic.error("out of memory, with a heap of " + megabytes + " MB", span)
                        .withLabel("give it more, as in: " + moreHeap.apply(Long.highestOneBit(megabytes) * 4));
                String place = UserCodeErrors.place(cause);
                if (place != null) {
                    problem = problem.withNote(
                            "it ran out at " + place + "; what a function keeps outside bags cannot spill to disk");
                }
                return problem.exception(thrown);
            }
        }
        String place = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("trotter."))
                .findFirst()
                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .orElse("");
        return Diagnostic.error("internal error: " + thrown + place, null)
                .withNote(
                        thrown instanceof IncompatibleClassChangeError
                                ? "another version of that library may come before Trotter's on the class path; if so, remove it"
                                : "this is a bug in Trotter, not a mistake of yours; please report it with the output of pig -v")
                .exception(thrown);
    }
}
