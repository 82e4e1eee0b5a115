package trotter.engine.expression;

import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Trial;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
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
        Evaluator test = compile(condition);
        return rows -> {
            int[] kept = new int[rows.size()];
            int count = Rows.whereTrue(test.evaluate(rows), kept);
            return new Kept(count == rows.size() ? rows : rows.select(kept, count), kept);
        };
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Kept(Batch batch, int[] rows) implements Selector.Selection {}

    /** A filter by a pure condition that never warns or fails. Where it would, it keeps the whole batch. */
    public UnaryOperator<Batch> speculativeFilter(Expression condition) {
        Trial trial = new Trial(task);
        Selector selector = new ExpressionCompiler(functions, trial.task(), scalars).selector(condition);
        return rows -> Objects.requireNonNullElse(
                trial.attempt(() -> selector.select(rows).batch()), rows);
    }

    /** Computes a row from each row. A node that several of the expressions share is computed once. */
    public UnaryOperator<Batch> projection(List<Expression> expressions) {
        return new NodeCompiler(functions, task, scalars).projection(expressions);
    }
}
