package trotter.engine.expression;

import java.util.List;
import java.util.function.IntFunction;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.expression.Expression;

/** Turns expressions into code that runs on batches. One compiler serves one task, on one thread. */
public final class ExpressionCompiler {
    private final FunctionLibrary functions;
    private final TaskContext task;
    private final IntFunction<Batch> scalars;
    /** @param scalars gives the first two rows, at most, of the relation with an id */
    public ExpressionCompiler(FunctionLibrary functions, TaskContext task, IntFunction<Batch> scalars) {
        this.functions = functions;
        this.task = task;
        this.scalars = scalars;
    }

    public Evaluator compile(Expression expression) {
        return new NodeCompiler(functions, task, scalars).evaluator(expression);
    }

    public Selector selector(Expression condition) {
        return new NodeCompiler(functions, task, scalars).selector(condition);
    }

    /** Computes a row from each row. A node that several of the expressions share is computed once. */
    public Projector projection(List<Expression> expressions) {
        return new NodeCompiler(functions, task, scalars).projection(expressions);
    }
}
