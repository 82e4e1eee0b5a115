package trotter.session.register;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.compat.code.UserCodeErrors;
import trotter.compat.function.UserFunctions;
import trotter.compat.python.PythonFiles;
import trotter.compat.storage.UserConnector;
import trotter.engine.builtin.Builtins;
import trotter.engine.function.Accumulator;
import trotter.engine.function.CustomPartitioner;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.function.Kernel;
import trotter.engine.task.TaskContext;
import trotter.formats.connector.Connector;
import trotter.formats.file.Place;
import trotter.hadoop.site.HadoopSite;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;
import trotter.session.script.ScriptFiles;
import trotter.session.state.HiveInstallation;
import trotter.session.state.SessionContext;

/**
 * Carries out REGISTER, and offers the functions that result. Until a script needs users' code, no class of the
 * compatibility layer is loaded.
 */
public final class Registrations implements FunctionLibrary, AutoCloseable {
    private final SessionContext context;
    private final Jars jars;
    private final Builtins builtins = new Builtins();
    private final Set<String> compiled = new HashSet<>();
    private final List<PythonScript> scripts = new ArrayList<>();
    private volatile FunctionLibrary functions = builtins;
    private @Nullable UserCode code;
    private List<String> additional = List.of();
    private boolean hasHive;
    private boolean frozen;

    public Registrations(SessionContext context) {
        this.context = context;
        jars = new Jars(context);
    }

    /** What has been registered, {@code pig.additional.jars} included. */
    public synchronized UserCode code() {
        if (code == null) {
            HadoopSite site = HadoopSite.of(context.host().environment());
            code = new UserCode(
                    usesHive() ? HiveInstallation.of(context.host()).withConfiguration(classPath()) : classPath(),
                    () -> site.read().under(site.spark().hadoopSettings(context.settings())));
            code.hbase().findThrough(context.host().environment());
            functions = new UserFunctions(code, builtins, context::settings);
        }
        List<String> wanted = additionalJars();
        if (!frozen && !wanted.equals(additional)) {
            additional = wanted;
            for (String path : wanted) {
                jars.find(path).forEach(code::addJar);
            }
        }
        if (!frozen && !hasHive && usesHive()) {
            HiveInstallation.of(context.host()).jars().forEach(code::addJar);
            hasHive = true;
        }
        return code;
    }

    /** While frozen, it adds no jar that a setting names. */
    public synchronized void setFrozen(boolean frozen) {
        this.frozen = frozen;
    }

    /** From now on, a jar that is not where a script says is looked for in these folders. */
    public void fallBackOn(JarFolders folders) {
        jars.fallBackOn(folders);
    }

    public List<PythonScript> scripts() {
        return List.copyOf(scripts);
    }

    /** The loaders and storers in what has been registered. */
    public Connector connector() {
        return new UserConnector(code(), context.fileSystems(), context::settings);
    }

    /** Whether the user has a class of this name. It loads the compatibility layer only if there can be one. */
    public synchronized boolean hasClass(String name) {
        return (code != null || !additionalJars().isEmpty() || mayBeOnClassPath(name))
                && connector().provides(name);
    }

    public void register(Statement.Register statement) {
        String path = statement.path().text();
        try {
            if (statement.language() != null) {
                registerPython(statement, statement.language());
            } else if (path.endsWith(".java")) {
                compile(jars.files(path));
            } else if (isMissingPiggybank(path)) {
                context.observer()
                        .warned(Diagnostic.warning(
                                        "there is no file '" + path + "'",
                                        statement.path().span())
                                .because(Diagnostic.Cause.ABSENT_FILE)
                                .withLabel("its CSV loaders are built in, but its other functions need the jar")
                                .withNote("get " + UserCodeErrors.libraryOf(path)));
            } else {
                jars.find(path).forEach(code()::addJar);
            }
        } catch (ScriptException thrown) {
            throw thrown.orAt(statement.path().span());
        }
    }

    /** The files that a path or URI stands for, as REGISTER finds them. Copies of remote ones last as long as the session. */
    public List<Path> localFiles(String written) {
        return jars.find(written);
    }

    /** The jars that an IMPORT can see, given the REGISTER statements before it, which have not run yet. */
    public List<Path> jarsAfter(List<String> paths) {
        List<Path> found = new ArrayList<>(code().jars());
        for (String path : paths) {
            try {
                found.addAll(jars.find(path));
            } catch (ScriptException reportedLater) { // The statement says what is wrong when it runs.
            }
        }
        return found;
    }

    @Override
    public Binding bind(FunctionSpec spec, Schema arguments) {
        if (!builtins.has(spec.name())
                || !additionalJars().isEmpty()
                || (builtins.isAddition(spec.name()) && mayBeOnClassPath(spec.name()))) {
            code();
        }
        return functions.bind(spec, arguments);
    }

    @Override
    public Kernel kernel(Binding function, Span span, TaskContext task) {
        return functions.kernel(function, span, task);
    }

    @Override
    public Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext task) {
        return functions.accumulators(function, span, task);
    }

    @Override
    public CustomPartitioner partitioner(FunctionSpec partitioner, Span span, TaskContext task) {
        code();
        return functions.partitioner(partitioner, span, task);
    }

    @Override
    public synchronized void close() {
        try {
            if (code != null) {
                code.close();
            }
        } finally {
            jars.close();
        }
    }

    private static ClassLoader classPath() {
        return Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Registrations.class.getClassLoader());
    }

    /** A function or format that Apache Pig lacks gives way even to a class that the script does not register. */
    private boolean mayBeOnClassPath(String name) {
        return !context.settings().text(Setting.FUNCTION_PACKAGES).isEmpty()
                || classPath().getResource(name.replace('.', '/') + ".class") != null;
    }

    private void registerPython(Statement.Register statement, Name language) {
        PythonFiles.Engine engine = PythonFiles.engine(language.text(), language.span());
        String namespace =
                statement.namespace() == null ? null : statement.namespace().text();
        for (Path file : jars.find(statement.path().text())) {
            PythonScript script = new PythonScript(engine, file.toAbsolutePath().toString(), namespace);
            script.addTo(code(), context.host().processEnvironment(), context.settings());
            scripts.add(script);
        }
    }

    /** A file that is registered again, as at the prompt after an edit, replaces its earlier classes. */
    private void compile(List<Place> sources) {
        ScriptFiles reader = new ScriptFiles(context, this::jarsAfter);
        Path jar = JavaSources.compile(
                sources.stream().map(source -> reader.read(source.uri())).toList(), code().jars(), jars.newFolder());
        if (sources.stream().anyMatch(source -> compiled.contains(source.uri()))) {
            code().addJarFirst(jar);
        } else {
            code().addJar(jar);
        }
        sources.forEach(source -> compiled.add(source.uri()));
    }

    private boolean isMissingPiggybank(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return name.startsWith("piggybank") && name.endsWith(".jar") && !jars.exists(path);
    }

    private boolean usesHive() {
        return context.settings().flag(Setting.HCATALOG);
    }

    /** The paths that the settings name. */
    public List<String> additionalJars() {
        String paths = context.settings().text(Setting.ADDITIONAL_JARS);
        String uris = context.settings().text(Setting.ADDITIONAL_JAR_URIS);
        if (paths.isEmpty() && uris.isEmpty()) {
            return List.of();
        }
        // A colon separates paths, except after the scheme or the host of a URI.
        return Stream.concat(Arrays.stream(paths.split(",|:(?!//|\\d+/)", -1)), Arrays.stream(uris.split(",", -1)))
                .map(String::strip)
                .filter(path -> !path.isEmpty())
                .toList();
    }
}
