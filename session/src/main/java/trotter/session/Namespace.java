package trotter.session;

import java.util.ArrayList;
import java.util.List;
import trotter.language.analysis.Analyser;
import trotter.language.macro.ScriptReader;
import trotter.language.parameter.Parameters;
import trotter.language.plan.Sink;
import trotter.language.syntax.Statement;
import trotter.session.batch.StoreBatch;

/** What a script that {@code exec} runs has of its own: aliases, macros, parameters and pending STOREs. */
final class Namespace {
    final Analyser analyser;
    final StoreBatch batch;
    final List<Statement> history = new ArrayList<>();
    /** The sinks of the statements that were only checked. */
    final List<Sink> unrun = new ArrayList<>();

    ScriptReader reader;

    Namespace(Services services, Parameters parameters) {
        analyser = new Analyser(services.catalog());
        batch = new StoreBatch(services.jobs(), analyser::query);
        reader = new ScriptReader(parameters, services.scripts());
    }
}
