package trotter.engine.expression;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Trial;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/** Evaluates an expression in a {@link Trial}. It is compiled when first needed, which for flat columns is never. */
final class TrialEvaluator {
    private final Trial trial;
    private final Function<TaskContext, Evaluator> compile;
    private @Nullable Evaluator compiled;

    TrialEvaluator(TaskContext task, Function<TaskContext, Evaluator> compile) {
        this.trial = new Trial(task);
        this.compile = compile;
    }

    /** Null if it warns or fails. */
    @Nullable
    Vector evaluate(Batch rows) {
        Evaluator evaluator = compiled == null ? compile.apply(trial.task()) : compiled;
        compiled = evaluator;
        return trial.attempt(() -> evaluator.evaluate(rows));
    }
}
