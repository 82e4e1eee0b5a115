package trotter.compat.code;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Opens the packages of the JDK that jars from the time of Java 8 reflect into.
 *
 * <p>The flag {@code --add-opens} would slow the start of every script, and we do not choose the flags of a launcher
 * such as Oozie's. So the packages are opened from inside the JVM, when it first needs users' code.
 */
final class JdkPackages {
    private static final List<String> USUAL = List.of(
            "java.io",
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.math",
            "java.net",
            "java.nio",
            "java.text",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.regex",
            "sun.nio.ch");

    private JdkPackages() {}

    /** Does nothing on a Java that refuses. A jar that needs a package then fails with {@link #advice}. */
    static void openUsual() {
        try {
            // The factory is found by name, since the compiler warns of any direct use, and cannot be told not to.
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
            Constructor<?> newLookup =
                    (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                            .invoke(
                                    factory.getMethod("getReflectionFactory").invoke(null),
                                    MethodHandles.Lookup.class,
                                    MethodHandles.Lookup.class.getDeclaredConstructor(Class.class));
            MethodHandle open = ((MethodHandles.Lookup) newLookup.newInstance(Module.class))
                    .findVirtual(
                            Module.class, "implAddOpensToAllUnnamed", MethodType.methodType(void.class, String.class));
            for (String name : USUAL) {
                open.invokeExact(Object.class.getModule(), name);
            }
        } catch (Throwable refused) {
            // Most jars need none of the packages.
        }
    }

    /** Names the flag that would have prevented a failure, if its message says that a package is closed. */
    static @Nullable String advice(String message) {
        Matcher closed = Pattern.compile("module (\\S+) does not \"?(?:open|export)s? ([\\w.]+)")
                .matcher(message);
        return closed.find()
                ? "Java has closed that package: add --add-opens=" + closed.group(1) + "/" + closed.group(2)
                        + "=ALL-UNNAMED to PIG_OPTS, or to the flags of the JVM that runs the script"
                : null;
    }
}
