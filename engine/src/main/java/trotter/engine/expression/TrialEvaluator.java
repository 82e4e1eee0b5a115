package trotter.engine.expression;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Trial;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchCollector;
import trotter.engine.vector.Vector;

/** Evaluates an expression in a {@link Trial}. It is compiled when first needed, which for flat columns is never. */
final class TrialEvaluator {
    private final Trial trial;
    private final Function<TaskContext, Projector> compile;
    private @Nullable Projector compiled;

    TrialEvaluator(TaskContext task, Function<TaskContext, Projector> compile) {
        this.trial = new Trial(task);
        this.compile = compile;
    }

    /** Null if it warns or fails, or if the results are too large to keep. */
    @Nullable
    Vector evaluate(Batch rows) {
        Projector projector = compiled == null ? compile.apply(trial.task()) : compiled;
        compiled = projector;
        BatchCollector all = new BatchCollector();
        Boolean whole = trial.attempt(() -> projector.inSlices(
                rows, (slice, results) -> all.add(results) && all.bytes() <= 2 * DictionaryCache.MOST_BYTES));
        return whole != null && whole ? all.build().column(0) : null;
    }
}
