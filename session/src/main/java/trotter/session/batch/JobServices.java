package trotter.session.batch;

import java.util.List;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.job.Backend;
import trotter.formats.Connectors;
import trotter.formats.connector.Locations;
import trotter.formats.stream.StreamCommands;
import trotter.language.plan.Load;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.state.SessionContext;

/** The connectors, functions and back end that a session's jobs share. */
public record JobServices(
        SessionContext context,
        Connectors connectors,
        StreamCommands streamCommands,
        FunctionLibrary functions,
        Backend backend) {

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
