package trotter.engine.job;

import java.util.List;
import java.util.Map;
import trotter.engine.task.Warnings;
import trotter.language.source.ScriptException;

/**
 * What a job did. A failure ends only the sinks that depend on the step that failed.
 *
 * @param rowsRead by the id of each LOAD
 * @param rowsWritten by the id of each sink that succeeded
 * @param failures by the id of each sink that failed; several may share one exception
 */
public record JobResult(
        Map<Integer, Long> rowsRead,
        Map<Integer, Long> rowsWritten,
        Map<Integer, ScriptException> failures,
        List<Warnings.Warning> warnings,
        long spilledBytes,
        Profile profile) {
    /** The result of a job that did not start, or was cancelled. */
    public static final JobResult NONE = new JobResult(Map.of(), Map.of(), Map.of(), List.of(), 0, Profile.EMPTY);
}
