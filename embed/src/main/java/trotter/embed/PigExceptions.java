package trotter.embed;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.logicalLayer.FrontendException;
import trotter.language.source.Diagnostic;
import trotter.language.source.DiagnosticRenderer;
import trotter.language.source.ScriptException;

/** Turns diagnostics into the exceptions that callers of Apache Pig catch, with its numbers. */
public final class PigExceptions {
    public static final int PARSE = 1000;
    static final int DESCRIBE = 1001;
    public static final int STORE = 1002;
    public static final int ITERATE = 1066;
    public static final int EXPLAIN = 1067;
    public static final int NO_BATCH = 1083;
    static final int FORBIDDEN = 1856;
    static final int NO_JAR = 101;
    public static final int UNKNOWN_MODE = 2040;

    private PigExceptions() {}

    static FrontendException exception(List<ScriptException> failures, int code) {
        return new FrontendException(
                text(failures.stream()
                        .flatMap(failure -> failure.diagnostics().stream())
                        .toList()),
                code,
                PigException.INPUT,
                failures.isEmpty() ? null : failures.get(0));
    }

    static ExecException ofJob(ScriptException failure) {
        return new ExecException(text(failure.diagnostics()), failure);
    }

    /** As the command line shows them. */
    static String text(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(new DiagnosticRenderer(false)::render)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }
}
