package trotter.compat.function;

import java.util.concurrent.Callable;
import org.apache.pig.EvalFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigProgressable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigSchemas;
import trotter.engine.task.TaskActivity;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/**
 * One call of a user's function in the script, in one task. It makes the function's instances, and turns their
 * exceptions into errors.
 */
final class JavaCall {

    private record Heartbeat(TaskActivity activity) implements PigProgressable {
        @Override
        public void progress() {
            activity.heartbeat();
        }

        @Override
        public void progress(String status) {
            progress();
        }
    }

    private final Binding function;
    private final Span span;
    private final UserCodeContext context;

    JavaCall(Binding function, Span span, UserCodeContext context) {
        this.function = function;
        this.span = span;
        this.context = context;
        CacheFiles.link(JavaBinder.signatureOf(function), span, context);
    }

    Span span() {
        return span;
    }

    Binding function() {
        return function;
    }

    TaskContext task() {
        return context.task();
    }

    /** A new instance of the function or of one of its stages, which is finished when the task ends. */
    EvalFunc<?> instance(String className) {
        EvalFunc<?> instance = run(() ->
                context.instantiate(new FunctionSpec(className, function.spec().arguments()), EvalFunc.class));
        boolean unknown = function.parameters().isEmpty() && !function.has(Binding.Trait.READS_ROW);
        context.run(className, span, () -> {
            instance.setUDFContextSignature(JavaBinder.signatureOf(function));
            instance.setInputSchema(unknown ? null : PigSchemas.toPig(function.parameters()));
            instance.setReporter(new Heartbeat(task().activity()));
            instance.setPigLogger(context::warn);
        });
        task().resources().onClose(() -> context.run(className + ".finish", span, instance::finish));
        return instance;
    }

    <T> T run(Callable<T> work) {
        return context.call(function.spec().name(), span, work);
    }

    /** Adds to a failure the arguments that led to it. */
    ScriptException withArguments(ScriptException failure, Batch arguments, int row) {
        return FailedCall.withArguments(failure, function.spec().name(), arguments, row);
    }
}
