package trotter.session;

import java.util.ArrayList;
import java.util.List;
import trotter.language.analysis.Analyser;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.macro.Script;
import trotter.language.macro.ScriptReader;
import trotter.language.parameter.Parameters;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;
import trotter.session.batch.NativeJobs;
import trotter.session.batch.StoreBatch;
import trotter.session.check.Examiner;
import trotter.session.outcome.Observer;

/** What a script that {@code exec} runs has of its own: aliases, macros, parameters and pending STOREs. */
final class Namespace {
    final Analyser analyser;
    final StoreBatch batch;
    final NativeJobs nativeJobs;
    final EarlyLoads earlyLoads;
    final List<Statement> history = new ArrayList<>();
    /** The sinks of the statements that were only checked. */
    final List<Sink> unrun = new ArrayList<>();

    ScriptReader reader;
    private final Observer observer;

    final Examiner examiner;

    Namespace(Services services, Parameters parameters) {
        this(services, parameters, Examiner.NONE);
    }

    Namespace(Services services, Parameters parameters, Examiner examiner) {
        this.examiner = examiner;
        observer = services.context().observer();
        analyser = new Analyser(
                examiner.catalog(services.catalog().watching(this::loading)), services.context()::restrictions);
        nativeJobs = new NativeJobs(services.jobs(), analyser, services.registrations()::localFiles);
        batch = new StoreBatch(services.jobs(), analyser::query, nativeJobs);
        reader = new ScriptReader(parameters, services.scripts());
        earlyLoads = new EarlyLoads(analyser, batch, services.catalog().formats());
    }

    private void loading(FunctionSpec loader, Location location, Schema declared, Settings settings) {
        earlyLoads.loading(loader, location, declared, settings);
    }

    Script read(Source source) {
        observer.scriptRead(source);
        return reader.read(source);
    }
}
