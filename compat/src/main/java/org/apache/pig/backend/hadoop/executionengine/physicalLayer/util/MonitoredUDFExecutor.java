package org.apache.pig.backend.hadoop.executionengine.physicalLayer.util;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.pig.EvalFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.builtin.MonitoredUDF;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Subjects;

/** Runs a {@link MonitoredUDF} on a thread of its own, so that a call can be given up. */
public class MonitoredUDFExecutor {
    private final EvalFunc<?> function;
    private final MonitoredUDF limits;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread daemon = new Thread(Subjects.inheriting(work), "pig-monitored");
        daemon.setDaemon(true);
        return daemon;
    });

    /** Is told of the calls that gave the default. */
    public static class ErrorCallback {
        public static void handleError(EvalFunc<?> function, Exception failure) {
            function.warn(
                    "a call failed and gave the default: " + Objects.requireNonNullElse(failure.getCause(), failure),
                    PigWarning.UDF_WARNING_1);
        }

        public static void handleTimeout(EvalFunc<?> function, Exception timeout) {
            function.warn("a call ran out of time and gave the default", PigWarning.UDF_WARNING_2);
        }
    }

    public MonitoredUDFExecutor(EvalFunc<?> function) {
        this.function = function;
        limits = function.getClass().getAnnotation(MonitoredUDF.class);
    }

    public @Nullable Object monitorExec(Tuple input) throws IOException {
        Future<?> call = thread.submit(() -> function.exec(input));
        try {
            return call.get(limits.duration(), limits.timeUnit());
        } catch (ExecutionException failure) {
            return giveDefault("handleError", failure);
        } catch (TimeoutException timeout) {
            return giveDefault("handleTimeout", timeout);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            call.cancel(true);
        }
    }

    public void terminate() {
        thread.shutdownNow();
    }

    private @Nullable Object giveDefault(String handler, Exception cause) throws IOException {
        try {
            limits.errorCallback()
                    .getMethod(handler, EvalFunc.class, Exception.class)
                    .invoke(null, function, cause);
        } catch (ReflectiveOperationException failure) {
            throw new IOException(failure);
        }
        Object defaults = switch (DataType.findType(function.getReturnType())) {
            case DataType.INTEGER -> limits.intDefault();
            case DataType.LONG -> limits.longDefault();
            case DataType.DOUBLE -> limits.doubleDefault();
            case DataType.FLOAT -> limits.floatDefault();
            case DataType.CHARARRAY -> limits.stringDefault();
            default -> new Object[0];
        };
        return Array.getLength(defaults) == 0 ? null : Array.get(defaults, 0);
    }
}
