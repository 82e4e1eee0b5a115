package org.apache.pig;

import java.util.stream.Stream;
import org.apache.pig.tools.pigstats.PigStats;

/** The {@code pig} command under the name that launchers and schedulers know. */
public class Main {
    /** As the JVM's main class this is the command, exit code and all. Called by a program it returns, or throws. */
    public static void main(String[] arguments) {
        if (StackWalker.getInstance().walk(Stream::count) == 1) {
            trotter.cli.Main.main(arguments);
            return;
        }
        PigStats statistics = PigRunner.run(arguments, null);
        if (!statistics.isSuccessful()) {
            throw new IllegalStateException(
                    "pig ended with code " + statistics.getReturnCode(), statistics.getErrorThrowable());
        }
    }
}
