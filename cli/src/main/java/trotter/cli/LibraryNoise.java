package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A standard error that leaves out what Spark and the AWS SDK print outside their logs. Spark's threads race with its
 * shutdown, and often fail harmlessly then. A failure that matters also fails the job, and is reported with it.
 */
final class LibraryNoise extends PrintStream {
    LibraryNoise(PrintStream err) {
        super(err, true, Charset.defaultCharset());
    }

    /** Keeps an exception that ends one of Spark's threads from failing the run. With -v, it is shown. */
    static Thread.UncaughtExceptionHandler handler(Thread.UncaughtExceptionHandler otherwise, boolean verbose) {
        return (thread, thrown) -> {
            if (thrown instanceof Error || !isSpark(threadOwner(thrown))) {
                otherwise.uncaughtException(thread, thrown);
            } else if (verbose) {
                thrown.printStackTrace();
            }
        };
    }

    /** {@link Throwable#printStackTrace} writes every line with this method. */
    @Override
    public void println(@Nullable Object line) {
        String caller = StackWalker.getInstance()
                .walk(frames -> outsideJava(frames.skip(1).map(StackWalker.StackFrame::getClassName))
                        .findFirst()
                        .orElse(""));
        if (!isSpark(caller)) {
            super.println(line);
        }
    }

    /** The SDK's own copy of SLF4J 1.7 says that it finds no logger, because ours is for SLF4J 2. */
    @Override
    public void println(@Nullable String line) {
        if (line == null || !line.startsWith("SLF4J: ")) {
            super.println(line);
        }
    }

    /** The class whose code the thread was started to run. */
    private static String threadOwner(Throwable thrown) {
        return outsideJava(Arrays.stream(thrown.getStackTrace()).map(StackTraceElement::getClassName))
                .reduce("", (inner, outer) -> outer);
    }

    private static Stream<String> outsideJava(Stream<String> classes) {
        return classes.filter(name -> !name.startsWith("java."));
    }

    /** Scala's futures print the failures of Spark's callbacks. */
    private static boolean isSpark(String className) {
        return Stream.of("org.apache.spark.", "org.sparkproject.", "scala.concurrent.")
                .anyMatch(className::startsWith);
    }
}
