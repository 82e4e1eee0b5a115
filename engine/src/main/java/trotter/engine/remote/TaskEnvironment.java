package trotter.engine.remote;

import java.io.Serializable;
import java.util.Map;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.task.JvmLocal;
import trotter.language.source.ScriptException;

/** The equipment of one job, set up in a JVM that runs its tasks. Threads share it. */
public interface TaskEnvironment extends AutoCloseable {
    FunctionLibrary functions();

    /** Finds the registered classes, among which a file system may be. */
    ClassLoader classes();

    /** What takes the place of the client's object of this class. */
    JvmLocal resident(String className);

    /** What has been counted and printed since the last call. */
    Traces takeTraces();

    /** The message for a fault that no code expected. */
    ScriptException explain(Throwable fault);

    @Override
    void close();

    /** @param counters by group and name */
    record Traces(Map<String, Map<String, Long>> counters, byte[] printed) implements Serializable {}
}
