package trotter.compat.code;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.source.Suggestions;

/** Says what went wrong in users' code, or in finding it. */
public final class UserCodeErrors {
    private static final int MOST_CAUSES = 16;
    private static final List<String> NOT_USERS = List.of(
            "java.", "javax.", "jdk.", "sun.", "trotter.", "org.apache.pig.", "org.apache.hadoop.", "org.joda.");

    private static final String PIGGYBANK = "org.apache.pig.piggybank.";
    private static final String DATAFU = "datafu.";
    private static final Map<String, String> LIBRARIES = Map.of(
            PIGGYBANK,
            "piggybank.jar (org.apache.pig:piggybank in Maven Central)",
            DATAFU,
            "DataFu's jar (org.apache.datafu:datafu-pig in Maven Central)");

    private UserCodeErrors() {}

    static RuntimeException describe(String who, Throwable thrown, @Nullable Span span, UserCodeContext context) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && chain.size() < MOST_CAUSES; cause = cause.getCause()) {
            if (cause instanceof ScriptException described) {
                return span == null ? described : described.orAt(span);
            } else if (cause instanceof OutOfMemoryError exhausted) {
                throw exhausted;
            } else if (!(cause instanceof InvocationTargetException || cause instanceof ExceptionInInitializerError)
                    || cause.getCause() == null) {
                chain.add(cause);
            }
        }
        if (thrown instanceof CancellationException cancelled
                && Thread.currentThread().isInterrupted()) {
            return cancelled;
        }
        Throwable root = chain.get(chain.size() - 1);
        if (HCatalog.startedMetastore(root)) {
            return HCatalog.noMetastore(span)
                    .withNote("Hive could not start one of its own: " + summary(root))
                    .exception(chain.get(0));
        }
        StackTraceElement frame = usersFrame(chain);
        Diagnostic error;
        if (root instanceof ClassNotFoundException
                || root instanceof NoSuchMethodError
                || root instanceof NoSuchFieldError) {
            error = missing(who, root, frame, span, context);
        } else {
            error = Diagnostic.error(who + " failed: " + summary(chain.get(0)), span);
            if (chain.size() > 1 && !error.message().contains(summary(root))) {
                error = error.withNote("caused by " + summary(root));
            }
        }
        if (frame != null) {
            error = error.withNote("at " + place(frame));
        }
        String advice = advice(root);
        return (advice == null ? error : error.withNote(advice)).exception(chain.get(0));
    }

    /**
     * The innermost place in users' code on the exception's stack, or null if there is none. A library that Trotter itself
     * called does not count.
     */
    public static @Nullable String place(Throwable thrown) {
        StackTraceElement outermost = null;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (JarClassLoader.NAME.equals(frame.getClassLoaderName())) {
                return place(frame);
            }
            if (isCall(frame) && outermost != null) {
                return place(outermost);
            }
            outermost = isForeign(frame) ? frame : outermost;
        }
        return null;
    }

    private static String place(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName()
                + (frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber()) + ")";
    }

    /** The error for an unknown class. It suggests the closest name in the registered jars. */
    public static Diagnostic unknownClass(String name, UserCodeContext context) {
        List<String> classes = context.code().jars().stream()
                .flatMap(jar -> classesIn(jar).stream())
                .toList();
        String simple = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        String likely = classes.stream()
                .filter(other ->
                        ("." + other.toLowerCase(Locale.ROOT)).replace('$', '.').endsWith("." + simple))
                .findFirst()
                .or(() -> Suggestions.nearest(name, classes))
                .orElse(null);
        List<String> jars = context.code().jars().stream()
                .map(jar -> String.valueOf(jar.getFileName()))
                .toList();
        String absent = absentLibrary(name, classes);
        return Diagnostic.error("cannot find the class '" + name + "'", null)
                .because(Diagnostic.Cause.UNKNOWN_NAME)
                .withSuggestion(name, likely)
                .withNote(
                        absent != null || jars.isEmpty()
                                ? "REGISTER " + (absent == null ? "the jar that holds it" : absent)
                                        + ", before this line"
                                : "it is in none of the registered jars: " + String.join(", ", jars));
    }

    /** Says where to get the published library that the name of a missing jar or class suggests, or gives null. */
    public static @Nullable String libraryOf(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        return LIBRARIES.get(name.contains("piggybank") ? PIGGYBANK : name.contains("datafu") ? DATAFU : "");
    }

    /** The published jar that a class's package belongs to, unless it is registered already. */
    private static @Nullable String absentLibrary(String name, List<String> registered) {
        for (Map.Entry<String, String> library : LIBRARIES.entrySet()) {
            if (name.startsWith(library.getKey())
                    && registered.stream().noneMatch(other -> other.startsWith(library.getKey()))) {
                return library.getValue();
            }
        }
        return null;
    }

    static Diagnostic wrongConstructor(Class<?> type, List<String> arguments) {
        if (Modifier.isAbstract(type.getModifiers())) {
            return Diagnostic.error(type.getName() + " is abstract; name a class that extends it", null);
        }
        List<String> counts = Arrays.stream(type.getConstructors())
                .filter(constructor ->
                        Arrays.stream(constructor.getParameterTypes()).allMatch(String.class::equals))
                .map(Constructor::getParameterCount)
                .sorted()
                .map(String::valueOf)
                .toList();
        return Diagnostic.error(
                        type.getName() + " has no constructor for " + arguments.size()
                                + (arguments.size() == 1 ? " argument" : " arguments"),
                        null)
                .withNote(
                        counts.isEmpty()
                                ? "it needs a public constructor whose parameters are all Strings"
                                : "it takes " + String.join(" or ", counts) + ", given as in: DEFINE name "
                                        + type.getName() + "('...');");
    }

    private static Diagnostic missing(
            String who,
            Throwable root,
            @Nullable StackTraceElement frame,
            @Nullable Span span,
            UserCodeContext context) {
        String name = String.valueOf(root.getMessage());
        String jar = jarOf(frame == null ? who.substring(who.lastIndexOf(' ') + 1) : frame.getClassName(), context);
        String what = root instanceof ClassNotFoundException
                ? "the class "
                : root instanceof NoSuchMethodError ? "the method " : "the field ";
        boolean ours = name.contains("org.apache.pig.") && !name.contains("org.apache.pig.piggybank.");
        return Diagnostic.error(who + (jar == null ? "" : " in " + jar) + " needs " + what + name, span)
                .because(
                        ours
                                ? Diagnostic.Cause.UNSUPPORTED
                                : root instanceof ClassNotFoundException
                                        ? Diagnostic.Cause.ABSENT_FILE
                                        : Diagnostic.Cause.OTHER)
                .withNote(
                        ours
                                ? "that is one of Apache Pig's internals, which Trotter does not have; docs/udfs.md lists the API"
                                : root instanceof ClassNotFoundException
                                        ? "REGISTER the jar that holds that class"
                                        : "REGISTER the version of that library which the jar was built with");
    }

    private static @Nullable String jarOf(String className, UserCodeContext context) {
        List<String> names = UserCodeContext.packages(context.settings()).stream()
                .map(prefix -> prefix + className)
                .toList();
        return context.code().jars().stream()
                .filter(jar -> !Collections.disjoint(classesIn(jar), names))
                .map(jar -> String.valueOf(jar.getFileName()))
                .findFirst()
                .orElse(null);
    }

    private static List<String> classesIn(Path jar) {
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            return entries.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                    .toList();
        } catch (IOException notArchive) {
            return List.of();
        }
    }

    /** The innermost frame of the innermost cause that has one. */
    private static @Nullable StackTraceElement usersFrame(List<Throwable> chain) {
        for (int i = chain.size() - 1; i >= 0; i--) {
            for (StackTraceElement frame : chain.get(i).getStackTrace()) {
                if (isCall(frame)) {
                    break;
                }
                if (JarClassLoader.NAME.equals(frame.getClassLoaderName()) || isForeign(frame)) {
                    return frame;
                }
            }
        }
        return null;
    }

    private static boolean isCall(StackTraceElement frame) {
        return frame.getClassName().equals(UserCodeContext.class.getName())
                && frame.getMethodName().equals("call");
    }

    private static boolean isForeign(StackTraceElement frame) {
        return frame.getModuleName() == null && NOT_USERS.stream().noneMatch(frame.getClassName()::startsWith);
    }

    private static String summary(Throwable failure) {
        String message = failure.getMessage();
        if (message == null) {
            return failure.getClass().getSimpleName();
        }
        // Cut the noise at the end: the JVM adds the modules of both classes, and Hadoop its server's stack trace.
        int detail = message.indexOf(failure instanceof ClassCastException ? " (" : "\n\tat ");
        return failure.getClass().getSimpleName() + ": " + (detail < 0 ? message : message.substring(0, detail));
    }

    /** The JVM names the classes of a failed cast, and the reason for a failed link, only in the message. */
    private static @Nullable String advice(Throwable root) {
        String message = String.valueOf(root.getMessage());
        if (root instanceof ClassCastException && message.contains("DataByteArray cannot be cast")) {
            return "a field without a type arrives as a DataByteArray; declare its type in AS, or cast the argument";
        } else if (root instanceof UnsatisfiedLinkError && message.contains("another classloader")) {
            return "a native library can be loaded only once: SET " + Setting.UDF_ISOLATION.key() + " 'serial';";
        }
        String forHive = HCatalog.advice(root);
        if (forHive != null) {
            return forHive;
        }
        return root instanceof UnsupportedClassVersionError
                ? "run pig on a newer Java, or compile with --release "
                        + Runtime.version().feature()
                : JdkPackages.advice(message);
    }
}
