package trotter.engine.remote;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.task.JvmLocal;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;

/**
 * The user's code of one job, such as registered jars and Python scripts, set up in a JVM that runs its tasks. Threads
 * share it.
 */
public interface TaskEnvironment extends AutoCloseable {
    FunctionLibrary functions();

    /** The loader of the registered classes, which may include a Hadoop file system. */
    ClassLoader classes();

    /** This JVM's replacement for the client's {@link JvmLocal} of the named class. */
    JvmLocal jvmLocal(String className);

    /** What commands and Python functions have printed since the last call. */
    byte[] takePrinted();

    /** Turns an unexpected exception, such as running out of memory, into an error for the user. */
    ScriptException explain(Throwable thrown);

    @Override
    void close();

    /** A description of the environment that can be sent to another JVM. */
    interface Spec extends Serializable {
        /** The absolute paths of the client's files and folders that tasks need. */
        List<Path> files();

        /** Whether tasks need this jar of the client's class path. One that they do not need is not copied to them. */
        boolean needsLibrary(String jarName);

        /** @param root the folder under which the client's files lie, each at its absolute path */
        TaskEnvironment open(Path root, Settings settings);
    }

    /** @param counters by group and name */
    record TaskOutput(Map<String, Map<String, Long>> counters, byte[] printed) implements Serializable {}
}
