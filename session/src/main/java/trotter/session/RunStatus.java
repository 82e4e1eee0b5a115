package trotter.session;

import java.util.HashSet;
import java.util.Set;
import trotter.engine.task.Check;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.session.batch.StoreBatch;
import trotter.session.outcome.ExitCode;

/** How a run is going, across all the scripts that it calls. */
final class RunStatus {
    /** More mistakes than this in one run are mostly echoes of each other. */
    private static final int MOST_MISTAKES = 20;

    private final boolean onlyChecks;
    private ExitCode code = ExitCode.SUCCESS;
    private StoreBatch.Tally tally = new StoreBatch.Tally(0, 0);
    private final Set<Diagnostic> mistakes = new HashSet<>();
    private boolean ended;
    private boolean skippedScript;

    RunStatus(boolean onlyChecks) {
        this.onlyChecks = onlyChecks;
    }

    /** Whether statements take effect. After a mistake they are only checked. */
    boolean acts() {
        return !onlyChecks && mistakes.isEmpty() && !ended;
    }

    boolean hasMistakes() {
        return !mistakes.isEmpty();
    }

    boolean hasEnded() {
        return ended;
    }

    void skipScript() {
        skippedScript = true;
    }

    /** Whether every script that a statement has named so far was read. */
    boolean hasReadAll() {
        return mistakes.isEmpty() && !ended && !skippedScript;
    }

    /** Tells whether the mistake is worth reporting. */
    boolean mistake(Diagnostic mistake, ExitCode kind) {
        code = code == ExitCode.SUCCESS ? kind : code;
        boolean fresh = mistakes.size() < MOST_MISTAKES && mistakes.add(mistake);
        ended |= mistakes.size() == MOST_MISTAKES;
        return fresh;
    }

    void end(ExitCode reason) {
        code = code == ExitCode.SUCCESS ? reason : code;
        ended = true;
    }

    void count(StoreBatch.Tally batch, Settings settings) {
        tally = tally.plus(batch);
        if (batch.failed() > 0 && settings.flag(Setting.STOP_ON_FAILURE)) {
            end(ExitCode.INVALID);
        } else if (batch.failed() > 0 && Check.FAILURE.stops(settings)) {
            ended = true;
        }
    }

    /** Whether a failed STORE ended the run. */
    boolean stoppedAtStore() {
        return ended && tally.failed() > 0;
    }

    ExitCode exitCode() {
        if (code != ExitCode.SUCCESS || tally.failed() == 0) {
            return code;
        }
        return tally.stored() == 0 ? ExitCode.ALL_STORES_FAILED : ExitCode.SOME_STORES_FAILED;
    }
}
