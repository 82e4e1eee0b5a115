package trotter.session.outcome;

import trotter.engine.job.Progress;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;

/**
 * Receives a session's errors, warnings and progress: everything but its results. Calls come from the thread that runs
 * statements.
 */
public interface Observer {
    /** An error that ended a statement or a STORE. */
    void failed(ScriptException error);

    /** A warning about the script. Those about data are in the job's report. */
    default void warned(Diagnostic warning) {}

    /** A script, or a piece of input, that is about to run. */
    default void scriptRead(Source script) {}

    /** A file that IMPORT is about to read. */
    default void scriptImported(Source file) {}

    /** A value has been put in place of a parameter, which may be a macro's. */
    default void parameterUsed(String name, String value) {}

    /** Something that may help, such as where to watch a job on a cluster. */
    default void noted(String note) {}

    /** Another thread may watch the progress until {@link #jobEnded} is called. */
    default void jobStarted(Progress progress) {}

    /** Called however the job ended, and before its failures are reported. */
    default void jobEnded(JobReport report) {}

    /** The cells that a line of results can take, or zero if there is no limit. */
    default int width() {
        return 0;
    }
}
