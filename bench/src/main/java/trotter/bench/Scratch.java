package trotter.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder for one process to work in. Closing it removes it. */
record Scratch(Path folder) implements AutoCloseable {
    private static final int MOST_MINUTES = 60;
    private static final int MESSAGE_CHARACTERS = 1500;

    /** What a process took and printed. */
    record Usage(double seconds, double megabytes, String printed) {}

    static Scratch in(Path parent) throws IOException {
        return new Scratch(Files.createTempDirectory(Files.createDirectories(parent), "run"));
    }

    /** Runs a command under GNU time, which knows its peak memory, and throws if it fails. */
    Usage run(List<String> command) throws IOException, InterruptedException {
        Path memory = folder.resolve("memory");
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        List<String> timed = new ArrayList<>(List.of("time", "--format=%M", "--output=" + memory));
        timed.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(timed)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(Map.of("TZ", "UTC", "SPARK_LOCAL_IP", "127.0.0.1"));
        long start = System.nanoTime();
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(MOST_MINUTES, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            throw new IOException("stopped after " + MOST_MINUTES + " minutes");
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            String printed = text(out) + text(err);
            throw new IOException("exit code " + process.exitValue() + "\n"
                    + printed.substring(Math.max(0, printed.length() - MESSAGE_CHARACTERS)));
        }
        return new Usage(seconds, Double.parseDouble(text(memory)) / 1024, text(out));
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
