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
 * @param counts absent if it crashed
 * @param failures by sink
 * @param warnings by what makes two of them the same
 */
record TaskReport(
        int stage,
        int index,
        int attempt,
        @Nullable TaskCounts counts,
        Map<Integer, ScriptException> failures,
        Map<String, Warnings.Warning> warnings,
        long spilledBytes,
        TaskEnvironment.Traces traces)
        implements Serializable {}
