package trotter.compat.code;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.hadoop.site.Kerberos;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/**
 * The class loader, settings and UDFContext that users' code sees in one task, or while a script is planned. Pig's API
 * finds them through a thread-local, so every call of users' code goes through {@link #call} or {@link #run}.
 */
public final class UserCodeContext {
    private static final String BUILTIN_PACKAGE = "org.apache.pig.builtin.";

    /** Threads that a function starts are part of its task. */
    private static final InheritableThreadLocal<@Nullable UserCodeContext> CURRENT = new InheritableThreadLocal<>();

    private final UserCode code;
    private final ClassLoader loader;
    private final TaskContext task;
    private final boolean isTask;
    private final UDFContext udfContext;
    private @Nullable Configuration configuration;
    private @Nullable Span span;

    /** A call of users' code that gives nothing back. */
    public interface Action {
        void run() throws Exception;
    }

    UserCodeContext(UserCode code, ClassLoader loader, SharedProperties properties, TaskContext task, boolean isTask) {
        this.code = code;
        this.loader = loader;
        this.task = task;
        this.isTask = isTask;
        this.udfContext = new UDFContext(properties, this);
    }

    /** Null where users' code is called by their own program, as in a unit test. */
    public static @Nullable UserCodeContext current() {
        return CURRENT.get();
    }

    /** The task of the current context, or else one with the default settings. */
    public static TaskContext currentTask() {
        UserCodeContext context = current();
        return context == null ? TaskContext.alone(Settings.DEFAULTS) : context.task;
    }

    public UserCode code() {
        return code;
    }

    public ClassLoader loader() {
        return loader;
    }

    public TaskContext task() {
        return task;
    }

    public Settings settings() {
        return task.settings();
    }

    public UDFContext udfContext() {
        return udfContext;
    }

    /** The place in the script of the call that is running, if it is known. */
    public @Nullable Span span() {
        return span;
    }

    /** False while the script is planned. */
    public boolean isTask() {
        return isTask;
    }

    /** Hadoop's view of the settings, made at first use. */
    public Configuration configuration() {
        if (configuration == null) {
            Configuration made = code.newConfiguration();
            made.setClassLoader(loader);
            settings().values().forEach(made::set);
            LocalMode.apply(made);
            Kerberos.enableIfAsked(made);
            if (isTask) {
                String id = "_local_0001_m_" + String.format(Locale.ROOT, "%06d", task.number());
                made.setIfUnset("mapreduce.job.name", settings().text(Setting.JOB_NAME));
                made.set("mapreduce.job.id", "job_local_0001");
                made.set("mapreduce.task.id", "task" + id);
                made.set("mapreduce.task.attempt.id", "attempt" + id + "_" + task.tries());
                made.setInt("mapreduce.task.partition", task.number());
                made.setInt("mapreduce.task.index", task.number());
                if (!LocalMode.holdsFor(settings().text(Setting.MODE))) {
                    ((JobConf) made)
                            .setCredentials(call("Hadoop", span, UserGroupInformation::getCurrentUser)
                                    .getCredentials());
                }
            }
            configuration = made;
        }
        return configuration;
    }

    /**
     * Calls users' code. Whatever it throws becomes a {@code ScriptException} that shows the user's own frame.
     *
     * @param who the class or function, as the message names it
     * @param place where its failures and warnings point, if that is known
     */
    public <T extends @Nullable Object> T call(String who, @Nullable Span place, Callable<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader outerLoader = thread.getContextClassLoader();
        UserCodeContext outer = CURRENT.get();
        Span outerSpan = span;
        thread.setContextClassLoader(loader);
        CURRENT.set(this);
        span = place == null ? span : place;
        try {
            return work.call();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError | ServiceConfigurationError thrown) {
            throw UserCodeErrors.describe(who, thrown, span, this);
        } finally {
            span = outerSpan;
            CURRENT.set(outer);
            thread.setContextClassLoader(outerLoader);
        }
    }

    public void run(String who, @Nullable Span place, Action work) {
        call(who, place, () -> {
            work.run();
            return this;
        });
    }

    /** Reports a warning of users' code. Those from one place and of one kind are counted together. */
    public void warn(Object from, String message, Enum<?> kind) {
        task.warnings()
                .warn(
                        Arrays.asList(span, from.getClass().getName(), kind.name()),
                        1,
                        () -> Diagnostic.warning(from.getClass().getName() + " warns: " + message, span));
    }

    /** The class that a script means by a name: as written, in a package of {@code udf.import.list}, or built in. */
    public @Nullable Class<?> find(String name) {
        for (String prefix : packages(settings())) {
            Class<?> found = call(name, null, () -> load(prefix + name));
            if (found != null) {
                return found;
            }
        }
        String hives = HCatalog.current(name);
        return hives == null ? null : call(name, null, () -> load(hives));
    }

    /** Whether a registered jar has a class that hides the built-in one of this name. No other jar is opened. */
    public boolean isRegistered(String name) {
        for (String prefix : packages(settings())) {
            if (!(prefix + name).startsWith(BUILTIN_PACKAGE) && code.loaders().holds(prefix + name)) {
                return true;
            }
        }
        return false;
    }

    /** The prefixes that a short name is tried with, in order. */
    public static List<String> packages(Settings settings) {
        List<String> prefixes = new ArrayList<>(List.of(""));
        for (String name : settings.text(Setting.FUNCTION_PACKAGES).split(":", -1)) {
            if (!name.isBlank()) {
                prefixes.add(name.strip().endsWith(".") ? name.strip() : name.strip() + ".");
            }
        }
        prefixes.add(BUILTIN_PACKAGE);
        prefixes.add(HBaseClassLoader.PACKAGE + ".");
        return prefixes;
    }

    /** A new instance of a class that must be a {@code T}. */
    public <T> T instantiate(FunctionSpec spec, Class<T> kind) {
        Class<?> type = find(spec.name());
        if (type == null) {
            throw HCatalog.current(spec.name()) != null
                    ? HCatalog.absent(spec.name())
                    : UserCodeErrors.unknownClass(spec.name(), this).exception();
        }
        if (!kind.isAssignableFrom(type)) {
            throw Diagnostic.error(
                            type.getName() + " cannot be used here, because it is no " + kind.getSimpleName(), null)
                    .exception();
        }
        if (type.getClassLoader() != loader
                && !type.getName().startsWith(BUILTIN_PACKAGE)
                && !type.getPackageName().equals(HBaseClassLoader.PACKAGE)) {
            code.loaders().useOneLoader();
        }
        return kind.cast(call("the constructor of " + type.getName(), null, () -> construct(type, spec.arguments())));
    }

    /** Uses the constructor with as many strings as there are arguments, or else the one that takes an array of them. */
    public static Object construct(Class<?> type, List<String> arguments) throws ReflectiveOperationException {
        Class<?>[] strings = new Class<?>[arguments.size()];
        Arrays.fill(strings, String.class);
        Constructor<?> exact = constructor(type, strings);
        Constructor<?> general = constructor(type, String[].class);
        if (exact != null) {
            return exact.newInstance(arguments.toArray());
        } else if (general != null) {
            return general.newInstance((Object) arguments.toArray(new String[0]));
        }
        throw UserCodeErrors.wrongConstructor(type, arguments).exception();
    }

    private static @Nullable Constructor<?> constructor(Class<?> type, Class<?>... parameters) {
        try {
            Constructor<?> found = type.getConstructor(parameters);
            found.trySetAccessible();
            return Modifier.isAbstract(type.getModifiers()) ? null : found;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    private @Nullable Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    /** Counts a warning with the job's, or logs it if no task is running. */
    public static void warnOrLog(Object from, String message, Enum<?> kind) {
        UserCodeContext context = current();
        if (context != null && context.isTask) {
            context.warn(from, message, kind);
        } else {
            LogFactory.getLog(from.getClass()).warn(message);
        }
    }
}
