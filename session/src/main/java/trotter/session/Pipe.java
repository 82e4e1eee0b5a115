package trotter.session;

import java.util.List;
import trotter.language.parameter.Parameters;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;
import trotter.session.outcome.ExitCode;

/** Statements that come a piece at a time with nobody watching. Each runs at once, and the first mistake ends them all. */
public final class Pipe {
    private final Session session;
    private final Namespace namespace;
    private final RunStatus verdict = new RunStatus(false);
    private final ScriptRunner runner;
    private final List<String> assignments;
    private final Parameters given;

    /** @param assignments the parameters of the command line, which the namespace has already */
    Pipe(Session session, Namespace namespace, List<String> assignments) {
        this.session = session;
        this.namespace = namespace;
        this.assignments = assignments;
        given = namespace.reader.parameters();
        runner = new ScriptRunner(session.services(), namespace, verdict);
    }

    /** Runs complete statements, and tells whether more may follow. */
    public boolean run(Source piece) {
        session.perform(verdict, () -> {
            session.services().scripts().checkEncoding(piece);
            for (Statement statement : namespace.read(piece).statements()) {
                if (runner.runAtOnce(statement) || !verdict.acts()) {
                    verdict.end(ExitCode.SUCCESS);
                    return;
                }
            }
        });
        return verdict.acts();
    }

    /** Ends the input. */
    public ExitCode finish() {
        if (verdict.acts()) {
            session.services().parameters().warnOfUnused(assignments, given);
        }
        return verdict.exitCode();
    }
}
