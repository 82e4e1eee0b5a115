package trotter.conformance;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The command in a JVM of its own, while it runs. Closing it kills it. */
record Running(Process process, Path out, Path err) implements AutoCloseable {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** @param wrapper a command that changes the process's limits or rights, and then becomes the rest of its arguments */
    static Running start(Path folder, List<String> wrapper, List<String> javaOptions, List<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                JAVA,
                "-XX:+UseParallelGC",
                "-XX:-UseGCOverheadLimit",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-Duser.timezone=UTC"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "trotter.cli.Main"));
        command.addAll(arguments);
        return start(folder, command);
    }

    static Running start(Path folder, List<String> command) throws IOException {
        Path out = Files.createTempFile("case", ".out");
        Path err = Files.createTempFile("case", ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("HOME", folder.toString());
        return new Running(builder.start(), out, err);
    }

    /** Waits until something has happened, or the process has ended. */
    void await(BooleanSupplier happened) throws InterruptedException {
        while (process.isAlive() && !happened.getAsBoolean()) {
            Thread.sleep(1);
        }
    }

    /** Sends a signal, named as in {@code INT}, unless the process has ended. */
    void signal(String name) throws IOException, InterruptedException {
        if (name.equals("KILL")) {
            process.destroyForcibly();
        } else if (name.equals("TERM")) {
            process.destroy();
        } else if (process.isAlive()) {
            new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid())
                    .start()
                    .waitFor();
        }
    }

    Run finish() throws IOException {
        try {
            return new Run(process.onExit().join().exitValue(), Files.readAllBytes(out), Files.readString(err));
        } finally {
            close();
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
    }
}
