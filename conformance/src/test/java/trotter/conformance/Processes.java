package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Watches a process that has written its id to a file named {@code child}. */
final class Processes {
    private static final int ATTEMPTS = 1200;

    private Processes() {}

    /** Runs a script in a JVM of its own, ends that with SIGTERM and then with SIGKILL, and expects the child to end. */
    static void killAndAwaitChild(Path folder, String script) throws Exception {
        Path child = folder.resolve("child");
        for (boolean forcibly : new boolean[] {false, true}) {
            Files.deleteIfExists(child);
            Process pig = new ProcessBuilder(
                            System.getProperty("java.home") + "/bin/java",
                            "-cp",
                            System.getProperty("java.class.path"),
                            "trotter.cli.Main",
                            "-e",
                            script)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            try {
                for (int i = 0; i < ATTEMPTS && pig.isAlive() && child.toFile().length() == 0; i++) {
                    Thread.sleep(50);
                }
                assertThat(isRunning(child)).isTrue();
                if (forcibly) {
                    pig.destroyForcibly();
                } else {
                    pig.destroy();
                }
                awaitEnd(child);
            } finally {
                pig.destroyForcibly().waitFor();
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
