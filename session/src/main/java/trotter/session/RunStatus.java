package trotter.session;

import java.util.HashSet;
import java.util.Set;
import trotter.engine.task.Check;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.session.batch.StoreBatch;
import trotter.session.outcome.ExitCode;

/** The errors, failed STOREs and exit code of a run or an analysis, across all the scripts that it calls. */
final class RunStatus {
    /** The run ends at this many errors, since further ones mostly follow from the first. */
    private static final int MOST_ERRORS = 20;

    private final int mostErrors;
    private ExitCode code = ExitCode.SUCCESS;
    private StoreBatch.Counts counts = new StoreBatch.Counts(0, 0);
    private final Set<Diagnostic> errors = new HashSet<>();
    private boolean ended;
    private boolean skippedScript;

    RunStatus() {
        this(MOST_ERRORS);
    }

    RunStatus(int mostErrors) {
        this.mostErrors = mostErrors;
    }

    /** Whether statements may still run. After an error they are only analysed. */
    boolean canRun() {
        return errors.isEmpty() && !ended;
    }

    boolean hasErrors() {
        return !errors.isEmpty();
    }

    boolean hasEnded() {
        return ended;
    }

    void skipScript() {
        skippedScript = true;
    }

    /** Whether every script that a statement has named so far was read. */
    boolean hasReadAll() {
        return errors.isEmpty() && !ended && !skippedScript;
    }

    /** Returns false for an error that was added before or is one too many, and so need not be reported. */
    boolean addError(Diagnostic error, ExitCode kind) {
        code = code == ExitCode.SUCCESS ? kind : code;
        boolean fresh = errors.size() < mostErrors && errors.add(error);
        ended |= errors.size() == mostErrors;
        return fresh;
    }

    void end(ExitCode reason) {
        code = code == ExitCode.SUCCESS ? reason : code;
        ended = true;
    }

    void count(StoreBatch.Counts batch, Settings settings) {
        counts = counts.plus(batch);
        if (batch.failed() > 0 && settings.flag(Setting.STOP_ON_FAILURE)) {
            end(ExitCode.INVALID);
        } else if (batch.failed() > 0 && Check.FAILURE.stops(settings)) {
            ended = true;
        }
    }

    /** Whether a failed STORE ended the run. */
    boolean stoppedAtStore() {
        return ended && counts.failed() > 0;
    }

    ExitCode exitCode() {
        if (code != ExitCode.SUCCESS || counts.failed() == 0) {
            return code;
        }
        return counts.stored() == 0 ? ExitCode.ALL_STORES_FAILED : ExitCode.SOME_STORES_FAILED;
    }
}
