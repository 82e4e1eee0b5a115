package trotter.session.batch;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.job.Backend;
import trotter.engine.vector.Batch;
import trotter.formats.Connectors;
import trotter.formats.connector.Locations;
import trotter.formats.stream.StreamCommands;
import trotter.language.plan.Load;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.state.SessionContext;

/** Runs a session's jobs, with the connectors, functions and back end that they share. */
public record JobRunner(
        SessionContext context,
        Connectors connectors,
        StreamCommands streamCommands,
        FunctionLibrary functions,
        Backend backend) {

    /**
     * Runs sinks as one job, and marks those that fail. Those that are already marked do not run.
     *
     * @param failDependents fails further sinks, as after a failed ASSERT. It runs before the back end starts, and
     *     again before the commit
     */
    void run(
            List<PendingSink> sinks,
            Function<List<Sink>, Query> queries,
            Predicate<Batch> rows,
            Runnable failDependents) {
        new JobRun(this, sinks, queries, rows).run(failDependents);
    }

    Locations locations() {
        return connectors.locations();
    }

    /** Why a LOAD cannot be read now, such as a missing input. */
    List<Diagnostic> inputErrors(Load load) {
        try {
            connectors.open(load, context.settings(), warning -> {});
            return List.of();
        } catch (ScriptException missing) {
            return missing.diagnostics();
        }
    }

    /** The session's settings, and those that tell a job when and where it was started. */
    Settings jobSettings() {
        return context.settings()
                .with(Setting.JOB_SUBMITTED.key(), Long.toString(System.currentTimeMillis()))
                .with(Setting.WORKING_FOLDER.key(), context.folder());
    }
}
