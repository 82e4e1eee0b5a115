package trotter.session;

import java.util.List;
import trotter.language.parameter.Parameters;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;
import trotter.session.outcome.ExitCode;

/** Runs statements from piped standard input, as they arrive. Each runs at once, and the first error ends them all. */
public final class PipedSession {
    private final Session session;
    private final Namespace namespace;
    private final RunStatus status = new RunStatus();
    private final ScriptRunner runner;
    private final List<String> assignments;
    private final Parameters given;

    /** @param assignments the parameters of the command line, which the namespace has already */
    PipedSession(Session session, ExecutionState state, List<String> assignments) {
        this.session = session;
        namespace = state.names;
        this.assignments = assignments;
        given = namespace.reader.parameters();
        runner = new ScriptRunner(session.services(), state, status);
    }

    /** Runs complete statements, and tells whether more may follow. */
    public boolean run(Source piece) {
        session.perform(status, () -> {
            session.services().scripts().checkEncoding(piece);
            for (Statement statement : namespace.read(piece).statements()) {
                if (runner.runAtOnce(statement) || !status.canRun()) {
                    status.end(ExitCode.SUCCESS);
                    return;
                }
            }
        });
        return status.canRun();
    }

    /** Ends the input. */
    public ExitCode finish() {
        if (status.canRun()) {
            session.services().parameters().warnOfUnused(assignments, given);
        }
        return status.exitCode();
    }
}
