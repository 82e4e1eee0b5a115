package trotter.hadoop.file;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * The AWS SDK's bundle has its own copy of SLF4J 1.7. As it starts, that prints three lines about not finding a logger,
 * because ours is for SLF4J 2. No setting turns them off.
 */
final class AwsLogging {
    private static final String FACTORY = "software.amazon.awssdk.thirdparty.org.slf4j.LoggerFactory";

    private AwsLogging() {}

    static synchronized void startQuietly(ClassLoader loader) {
        PrintStream err = System.err;
        System.setErr(new PrintStream(err, true) {
            @Override
            public void println(@Nullable String line) {
                if (line == null || !line.startsWith("SLF4J: ")) {
                    err.println(line);
                }
            }
        });
        try {
            Class.forName(FACTORY, true, loader).getMethod("getILoggerFactory").invoke(null);
        } catch (ReflectiveOperationException anotherSdk) {
            // It has no such copy.
        } finally {
            System.setErr(err);
        }
    }
}
