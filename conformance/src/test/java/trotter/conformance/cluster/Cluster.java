package trotter.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Runs commands, as a user would, on the cluster that scripts/with-cluster has started around this JVM. All tests share
 * it, so each keeps to paths of its own in HDFS.
 *
 * @param folder the commands' local working folder
 */
record Cluster(Path folder) {
    private static final String PIG = System.getenv("PIG");
    private static final int MOST_MINUTES = 10;

    /** How a command ended. */
    record Ending(int status, String out, String err) {
        /** The standard output of a command that must have succeeded. */
        String output() {
            assertThat(status).as(err).isZero();
            return out;
        }
    }

    /** A command that is running. Closing it kills it. */
    record Started(Process process, Path out, Path err) implements AutoCloseable {
        /** Waits until something has happened, and fails if the command ends first. */
        void await(BooleanSupplier happened) throws IOException, InterruptedException {
            long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(MOST_MINUTES);
            while (!happened.getAsBoolean()) {
                assertThat(process.isAlive() && System.nanoTime() < deadline)
                        .as(Files.readString(err))
                        .isTrue();
                Thread.sleep(100);
            }
        }

        /** Sends the signal of Ctrl-C. */
        void interrupt() throws IOException, InterruptedException {
            new ProcessBuilder("bash", "-c", "kill -INT " + process.pid())
                    .start()
                    .waitFor();
        }

        Ending finish() throws IOException, InterruptedException {
            try {
                assertThat(process.waitFor(MOST_MINUTES, TimeUnit.MINUTES))
                        .as("ended in time: %s", Files.readString(err))
                        .isTrue();
                return new Ending(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                close();
            }
        }

        @Override
        public void close() {
            process.destroyForcibly();
        }
    }

    Cluster {
        // Outside it, these commands could reach a cluster that people work on.
        assertThat(System.getenv("CLUSTER_HOME"))
                .as("the cluster of: mvn verify -Pcluster")
                .isNotNull();
    }

    Ending pig(String... arguments) throws IOException, InterruptedException {
        return startPig(arguments).finish();
    }

    Started startPig(String... arguments) throws IOException {
        return start(List.of(PIG), arguments);
    }

    /** @param variable an environment variable, as NAME=VALUE */
    Started startPigWith(String variable, String... arguments) throws IOException {
        return start(List.of("env", variable, PIG), arguments);
    }

    /** The output of {@code hadoop fs}, which must succeed. */
    String fs(String... arguments) throws IOException, InterruptedException {
        return start(List.of("hadoop", "fs"), arguments).finish().output();
    }

    Ending hadoop(String... arguments) throws IOException, InterruptedException {
        return start(List.of("hadoop"), arguments).finish();
    }

    /** Writes a file in HDFS, and the folders above it. */
    void put(String path, String content) throws IOException, InterruptedException {
        fs(
                "-appendToFile",
                Files.writeString(Files.createTempFile(folder, "put", ""), content)
                        .toString(),
                path);
    }

    /** Writes a local file. */
    void write(String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content);
    }

    /** Compiles the folder's Java files into a jar there, against Trotter and Hadoop. */
    void compileInto(String jar) throws IOException {
        String classes = Files.createTempDirectory(folder, "classes").toString();
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes));
        try (Stream<Path> files = Files.list(folder)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        runTool("javac", arguments.toArray(String[]::new));
        runTool("jar", "cf", folder.resolve(jar).toString(), "-C", classes, ".");
    }

    static void runTool(String name, String... arguments) {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log, true);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments))
                .as(log::toString)
                .isZero();
    }

    Started start(List<String> program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(folder, ".command", ".out");
        Path err = Files.createTempFile(folder, ".command", ".err");
        return new Started(
                new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .redirectInput(new File("/dev/null"))
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start(),
                out,
                err);
    }
}
