package trotter.engine.planner;

import java.util.Optional;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.optimiser.ConstantFolding;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/** Works out constant expressions for the optimiser, with the same code that would evaluate them on rows. */
public record ConstantFolder(FunctionLibrary functions, Settings settings) implements ConstantFolding {
    @Override
    public Optional<Constant> evaluate(Expression expression) {
        TaskContext task = TaskContext.alone(settings);
        try {
            Object value = new ExpressionCompiler(functions, task, id -> Batch.of(0))
                    .compile(expression)
                    .evaluate(Batch.of(1))
                    .get(0);
            return task.warnings().all().isEmpty()
                    ? Optional.of(new Constant(value, expression.type()))
                    : Optional.empty();
        } catch (ScriptException failure) {
            // Leave it unfolded, so that it fails only if a row reaches it.
            return Optional.empty();
        } finally {
            task.resources().close();
        }
    }
}
