package trotter.engine.remote;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.stage.TaskCounts;
import trotter.engine.task.Warnings;
import trotter.language.source.ScriptException;

/**
 * What one attempt tells the client.
 *
 * @param counts null if the attempt crashed
 * @param failures by sink id
 * @param warnings by the key under which repeats of a warning are counted together
 */
record TaskReport(
        int stage,
        int index,
        int attempt,
        @Nullable TaskCounts counts,
        Map<Integer, ScriptException> failures,
        Map<Warnings.Key, Warnings.Warning> warnings,
        long spilledBytes,
        TaskEnvironment.TaskOutput output)
        implements Serializable {}
