package trotter.compat.function;

import java.io.IOException;
import java.util.List;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.util.MonitoredUDFExecutor;
import org.apache.pig.builtin.MonitoredUDF;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.LostMicroseconds;
import trotter.compat.value.PigValues;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskActivity;
import trotter.engine.text.TextValues;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.source.ScriptException;
import trotter.language.type.Field;
import trotter.language.type.Kind;

/** Calls a user's function for each row of a batch. */
final class JavaKernel implements Kernel {

    private final JavaCall call;
    private final RowCall function;
    private final long mostResultBytes;
    private final boolean givesDatetimes;
    private final TaskActivity activity;

    /** A function of bags may wait for each tuple, so one of its calls may rightly take very long. */
    private final boolean hasShortCalls;

    private int row;

    /** One way of getting the result for a row of arguments, in the engine's form. */
    interface RowCall {
        @Nullable
        Object apply(Batch arguments, int row) throws IOException;
    }

    JavaKernel(JavaCall call) {
        this.call = call;
        activity = call.task().activity();
        List<Field> parameters = call.function().parameters();
        hasShortCalls = !parameters.isEmpty()
                && parameters.stream()
                        .map(parameter -> parameter.type().kind())
                        .noneMatch(kind -> kind == Kind.BAG || kind == Kind.TUPLE || kind == Kind.MAP);
        givesDatetimes = TextValues.needsZone(call.function().result().type());
        mostResultBytes = Kernel.mostResultBytes(call.task());
        EvalFunc<?> instance = call.instance(call.function().spec().name());
        if (instance.getClass().isAnnotationPresent(MonitoredUDF.class)) {
            MonitoredUDFExecutor monitor = new MonitoredUDFExecutor(instance);
            call.task().resources().onClose(monitor::terminate);
            function = (arguments, at) -> PigValues.toEngine(monitor.monitorExec(PigValues.row(arguments, at)));
        } else if (instance instanceof Accumulator<?> accumulator && !(instance instanceof Algebraic)) {
            // Apache Pig seldom asks an algebraic function to accumulate, and published ones get it wrong.
            function = new AccumulatorFeeder(instance, accumulator, call.task().settings());
        } else {
            function = (arguments, at) -> PigValues.toEngine(instance.exec(PigValues.row(arguments, at)));
        }
    }

    @Override
    public Vector apply(Batch arguments) {
        if (givesDatetimes) {
            LostMicroseconds.check(
                    arguments,
                    call.function().spec().name(),
                    call.span(),
                    call.task().warnings());
        }
        activity.beatsEachCall(hasShortCalls);
        try {
            return call.run(() -> applyToRows(arguments));
        } catch (ScriptException failure) {
            throw row < arguments.size() ? call.withArguments(failure, arguments, row) : failure;
        } finally {
            activity.beatsEachCall(false);
        }
    }

    private Vector applyToRows(Batch arguments) throws IOException {
        VectorBuilder results = new VectorBuilder(arguments.size());
        for (row = 0; row < arguments.size() && results.bytes() <= mostResultBytes; row++) {
            results.add(function.apply(arguments, row));
            activity.heartbeat();
        }
        return results.build();
    }
}
