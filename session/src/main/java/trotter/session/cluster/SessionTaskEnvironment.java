package trotter.session.cluster;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import trotter.compat.code.UserCode;
import trotter.compat.function.UserFunctions;
import trotter.engine.builtin.Builtins;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.remote.TaskEnvironment;
import trotter.engine.task.JvmLocal;
import trotter.formats.process.Launcher;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.session.outcome.InternalErrors;
import trotter.session.state.Mode;

/** A session's registrations, carried out again in a task's JVM. */
final class SessionTaskEnvironment implements TaskEnvironment {
    private final SessionEnvironmentSpec kit;
    private final CapturedOutput transcript;
    private final Launcher launcher;
    private final UserCode code;
    private final ClassLoader classes;
    private final FunctionLibrary functions;

    SessionTaskEnvironment(SessionEnvironmentSpec kit, Path root, Settings settings) {
        this.kit = kit;
        transcript = new CapturedOutput(kit.environment() == null);
        launcher = new Launcher(
                Path.of(root + kit.folder()).normalize(),
                kit.environment() == null ? System.getenv() : kit.environment(),
                transcript,
                root);
        launcher.folder().toFile().mkdirs();
        code = new UserCode(Thread.currentThread().getContextClassLoader());
        code.links().findUnder(root);
        kit.jars().forEach(jar -> code.addJar(launcher.local(jar)));
        code.unpackProperties(kit.properties());
        kit.scripts().forEach(script -> script.addTo(code, launcher, settings));
        classes = code.planning(settings).loader();
        functions = new UserFunctions(code, new Builtins(), () -> settings);
    }

    @Override
    public FunctionLibrary functions() {
        return functions;
    }

    @Override
    public ClassLoader classes() {
        return classes;
    }

    @Override
    public JvmLocal resident(String className) {
        return Stream.<JvmLocal>of(code, launcher)
                .filter(own -> own.getClass().getName().equals(className))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public synchronized Traces takeTraces() {
        Map<String, Map<String, Long>> counters = code.counters();
        counters.forEach((group, values) ->
                values.forEach((name, value) -> code.counter(group, name).increment(-value)));
        return new Traces(counters, transcript.take());
    }

    @Override
    public ScriptException explain(Throwable fault) {
        if (kit.environment() != null) {
            return InternalErrors.explain(fault);
        }
        return InternalErrors.explain(
                fault,
                megabytes -> kit.mode() == Mode.SPARK
                        ? "SET spark.executor.memory '" + megabytes + "m';"
                        : "SET mapreduce.map.memory.mb " + megabytes
                                + "; and the same for reduce, with no -Xmx in their java.opts");
    }

    @Override
    public void close() {
        code.close();
    }
}
