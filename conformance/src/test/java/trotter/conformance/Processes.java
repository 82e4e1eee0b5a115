package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Watches a process that has written its id to a file named {@code child}. */
final class Processes {
    private static final int ATTEMPTS = 1200;

    private Processes() {}

    /** Runs a script in a JVM of its own, ends that with SIGTERM and then with SIGKILL, and expects the child to end. */
    static void killAndAwaitChild(Path folder, String script) throws Exception {
        Path child = folder.resolve("child");
        for (String signal : List.of("TERM", "KILL")) {
            Files.deleteIfExists(child);
            try (Running pig = Running.start(folder, List.of(), List.of(), List.of("-e", script))) {
                for (int i = 0;
                        i < ATTEMPTS
                                && pig.process().isAlive()
                                && child.toFile().length() == 0;
                        i++) {
                    Thread.sleep(50);
                }
                assertThat(isRunning(child)).isTrue();
                pig.signal(signal);
                awaitEnd(child);
                pig.process().destroyForcibly().waitFor();
            }
        }
    }

    static void awaitEnd(Path idFile) throws Exception {
        for (int i = 0; i < ATTEMPTS && isRunning(idFile); i++) {
            Thread.sleep(50);
        }
        assertThat(isRunning(idFile)).isFalse();
    }

    /** One that has ended, but that nobody has collected, has no command. */
    private static boolean isRunning(Path idFile) throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readString(idFile).strip()))
                .flatMap(process -> process.info().command())
                .isPresent();
    }
}
