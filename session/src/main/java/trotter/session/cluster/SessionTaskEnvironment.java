package trotter.session.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.compat.function.UserFunctions;
import trotter.compat.python.PythonFiles;
import trotter.compat.python.PythonImports;
import trotter.engine.builtin.Builtins;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.remote.TaskEnvironment;
import trotter.engine.task.JvmLocal;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.session.outcome.InternalErrors;
import trotter.session.register.PythonScript;
import trotter.session.state.ExecutionMode;

/** Repeats a session's REGISTER statements in a task's JVM. */
final class SessionTaskEnvironment implements TaskEnvironment {
    private final Spec spec;
    private final CapturedOutput captured;
    private final ProcessEnvironment processEnvironment;
    private final UserCode code;
    private final ClassLoader classes;
    private final FunctionLibrary functions;

    SessionTaskEnvironment(Spec spec, Path root, Settings settings) {
        this.spec = spec;
        captured = new CapturedOutput(spec.environment() == null);
        processEnvironment = new ProcessEnvironment(
                Path.of(root + spec.folder()).normalize(),
                spec.environment() == null ? System.getenv() : spec.environment(),
                captured,
                root);
        processEnvironment.folder().toFile().mkdirs();
        code = new UserCode(Thread.currentThread().getContextClassLoader());
        code.links().findUnder(root);
        spec.jars().forEach(jar -> code.addJar(processEnvironment.local(jar)));
        code.hbase()
                .useJars(
                        spec.hbaseJars().stream().map(processEnvironment::local).toList());
        code.unpackProperties(spec.properties());
        spec.scripts().forEach(script -> script.addTo(code, processEnvironment, settings));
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
    public JvmLocal jvmLocal(String className) {
        return Stream.<JvmLocal>of(code, processEnvironment)
                .filter(local -> local.getClass().getName().equals(className))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public byte[] takePrinted() {
        return captured.take();
    }

    @Override
    public ScriptException explain(Throwable thrown) {
        if (spec.environment() != null) {
            return InternalErrors.explain(thrown);
        }
        return InternalErrors.explain(
                thrown,
                megabytes -> spec.mode() == ExecutionMode.SPARK
                        ? "SET spark.executor.memory '" + megabytes + "m';"
                        : "SET " + Setting.TASK_HEAP.key() + " " + megabytes + ";");
    }

    @Override
    public void close() {
        code.close();
    }

    /**
     * What a session has registered, by the client's absolute paths.
     *
     * @param hbaseJars those of HBASE_HOME, if the script uses HBase
     * @param sideFiles the files that functions have asked to have shipped
     * @param properties what functions left in UDFContext while the script was planned
     * @param environment the client's environment variables; null unless the tasks run on its machine, since they may
     *     hold secrets
     */
    record Spec(
            List<String> jars,
            List<String> hbaseJars,
            List<PythonScript> scripts,
            List<String> sideFiles,
            byte[] properties,
            String folder,
            @Nullable Map<String, String> environment,
            ExecutionMode mode)
            implements TaskEnvironment.Spec {
        @Override
        public List<Path> files() {
            List<Path> files = new ArrayList<>(jars.stream().map(Path::of).toList());
            hbaseJars.forEach(jar -> files.add(Path.of(jar)));
            scripts.forEach(script -> files.addAll(PythonImports.withModules(Path.of(script.path()))));
            sideFiles.stream().map(Path::of).filter(Files::exists).forEach(files::add);
            return files;
        }

        @Override
        public boolean needsLibrary(String jarName) {
            return !jarName.startsWith("jython")
                    || scripts.stream().anyMatch(script -> script.engine() == PythonFiles.Engine.JYTHON);
        }

        @Override
        public TaskEnvironment open(Path root, Settings settings) {
            return new SessionTaskEnvironment(this, root, settings);
        }
    }
}
