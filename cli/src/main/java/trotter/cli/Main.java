package trotter.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.session.state.Host;

/**
 * The entry point. It connects {@link PigCommand} to the streams, environment, signals and exit code of the process.
 */
public final class Main {
    /** Set by bin/pig to the LC_ALL that it replaced, if it did. */
    private static final String USERS_LOCALE = "TROTTER_LC_ALL";

    /** Set by bin/pig when it only wants to know the mode, for which it then chooses the class path. */
    private static final String ASK_MODE = "TROTTER_ASK_MODE";

    private Main() {}

    public static void main(String[] arguments) {
        Host host = new Host(
                Path.of("").toAbsolutePath(),
                environment(),
                Host.jvmProperties(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err));
        List<String> words = List.of(arguments);
        if (System.getenv(ASK_MODE) != null) {
            System.out.println(SettingsLoader.forLauncher(host, CommandArguments.parse(words)));
            return;
        }
        PigCommand command = new PigCommand(host, Terminals.of(System.getenv()), null);
        // Standard output carries only results, so what users' functions print goes with the messages.
        System.setOut(System.err);
        // Beside Spark's jars, Commons Logging would choose Log4j 2, which drops the warnings of users' functions.
        System.getProperties()
                .putIfAbsent(
                        "org.apache.commons.logging.LogFactory", "org.apache.commons.logging.impl.Slf4jLogFactory");
        boolean verbose = !Collections.disjoint(words, List.of("-v", "-verbose", "--verbose"));
        UncaughtErrors uncaught = new UncaughtErrors(command::cancel, System.err, verbose);
        Thread.setDefaultUncaughtExceptionHandler(uncaught);
        String classPath = System.getProperty("java.class.path");
        if (classPath.contains("trotter-spark") || classPath.contains("hadoop-aws")) {
            System.setErr(verbose ? System.err : new LibraryNoise(System.err));
            Thread.setDefaultUncaughtExceptionHandler(LibraryNoise.handler(uncaught, verbose));
        }
        Watchdog watchdog = new Watchdog(command, System.err);
        watchdog.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> uncaught.shutDown(command::stop, watchdog), "shutdown"));
        int code = 0;
        try {
            code = command.run(words);
        } catch (Throwable thrown) {
            uncaught.uncaughtException(Thread.currentThread(), thrown);
        }
        System.exit(uncaught.exitCode(code));
    }

    private static Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.remove(Terminals.VARIABLE);
        String locale = environment.remove(USERS_LOCALE);
        if (locale != null) {
            environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
        return environment;
    }
}
