package trotter.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.engine.vector.Boxes.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import trotter.engine.function.Accumulator;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Call;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Values;

/** Runs expressions with one function, which gives back its first argument and notes what it saw. */
final class Harness implements FunctionLibrary {
    static final Span SPAN = new Span(new Source("script.pig", "x"), 0, 1);
    final List<Object> seen = new ArrayList<>();
    final TaskContext task;
    final ExpressionCompiler compiler;

    Harness() {
        this(1 << 22);
    }

    Harness(long batchBytes) {
        // Random values overflow, and are then expected to wrap around as in Java.
        task = TaskContext.alone(Settings.DEFAULTS
                .with("pig.checks.numbers", "warn")
                .with("pig.memory.bytes", Long.toString(12 * batchBytes)));
        compiler = new ExpressionCompiler(
                this, task, rows -> Batch.of(rows, VectorBuilder.of(5, 6).gather(Rows.range(0, rows), rows)));
    }

    static Expression watched(Expression argument) {
        return new Call(
                new Binding(new FunctionSpec("WATCH"), "", List.of(), new Field(null, argument.type()), Set.of()),
                List.of(argument),
                SPAN);
    }

    static Constant constant(Object value) {
        return new Constant(value, Type.of(Values.kindOf(value)));
    }

    List<Object> run(Expression expression, Object... column) {
        return run(expression, Batch.of(column.length, VectorBuilder.of(column)));
    }

    List<Object> run(Expression expression, Batch rows) {
        return values(compiler.compile(expression).evaluate(rows));
    }

    @Override
    public Kernel kernel(Binding function, Span span, TaskContext context) {
        return arguments -> {
            assertThat(arguments.size()).isPositive();
            int answered = (int) Math.min(arguments.size(), 1 + Kernel.mostResultBytes(context) / 64);
            Vector results = arguments.slice(0, answered).column(0);
            seen.addAll(values(results));
            return results;
        };
    }

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext context) {
        throw new UnsupportedOperationException();
    }
}
