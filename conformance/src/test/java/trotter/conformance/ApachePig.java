package trotter.conformance;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import trotter.conformance.generator.RandomScript;
import trotter.formats.file.LocalFolders;

/** A real Apache Pig, in one JVM for many scripts, with Hadoop's waits and start-up costs cut. */
final class ApachePig implements AutoCloseable {
    static final String UNOPTIMISED =
            "-no_multiquery -optimizer_off All -optimizer_off ColumnMapKeyPrune -propertyFile ../unoptimised.properties";

    private static final int HUNG_SECONDS = 120;
    /** It leaks threads and memory. */
    private static final int RUNS_PER_JVM = 400;

    private static final String FILE_SYSTEM = "trotter.hadoop.file.PlainLocalFileSystem";

    private final String classPath;
    private final Workspace home = Workspace.create();
    private final Path folder = home.folder().resolve("work");
    private Process process;
    private int runs;

    ApachePig(String classPath) throws IOException {
        this.classPath = classPath;
        Files.createDirectory(folder);
        // Only these classes are copied, so that our own org.apache.pig cannot stand in for the real one.
        for (String name : List.of(ApachePigServer.class.getName(), FILE_SYSTEM, FILE_SYSTEM + "$Raw")) {
            Path file = home.folder().resolve(name.replace('.', '/') + ".class");
            Files.createDirectories(file.getParent());
            try (InputStream in =
                    ApachePig.class.getResourceAsStream("/" + home.folder().relativize(file))) {
                Files.copy(in, file);
            }
        }
        // Hadoop parses its long lists of defaults again and again, and needs next to none of them.
        for (String name : List.of("mapred-default.xml", "yarn-default.xml", "hdfs-default.xml")) {
            HadoopXml.write(home.folder().resolve(name), Map.of());
        }
        HadoopXml.write(
                home.folder().resolve("core-default.xml"),
                Map.of(
                        "fs.file.impl",
                        FILE_SYSTEM,
                        "fs.AbstractFileSystem.file.impl",
                        "org.apache.hadoop.fs.local.LocalFs",
                        "hadoop.tmp.dir",
                        folder + "/hadoop",
                        "mapreduce.cluster.local.dir",
                        folder + "/local",
                        "mapreduce.jobtracker.staging.root.dir",
                        folder + "/staging",
                        "mapreduce.task.io.sort.mb",
                        "1",
                        "mapreduce.client.completion.pollinterval",
                        "10"));
        Files.writeString(
                home.folder().resolve("pig.properties"),
                "pig.jobcontrol.sleep=10\npig.temp.dir=" + folder + "/temporary\n");
        Files.writeString(
                home.folder().resolve("unoptimised.properties"),
                "pig.exec.nocombiner=true\npig.exec.nosecondarykey=true\nopt.fetch=false\nopt.accumulator=false\n");
        Files.writeString(home.folder().resolve("log4j.properties"), """
                log4j.rootLogger=ERROR, E
                log4j.logger.org.apache.pig=ERROR
                log4j.logger.org.apache.hadoop.mapred.LocalJobRunner=WARN
                log4j.appender.E=org.apache.log4j.ConsoleAppender
                log4j.appender.E.target=System.err
                log4j.appender.E.layout=org.apache.log4j.SimpleLayout
                """);
    }

    Answer answer(RandomScript script, String flags) {
        try {
            for (Path leftover : LocalFolders.children(folder)) {
                LocalFolders.deleteAll(leftover);
            }
            return Answer.of(script, new Workspace(folder), same -> run(flags));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Run run(String flags) throws IOException {
        if (process == null || !process.isAlive() || ++runs % RUNS_PER_JVM == 0) {
            start();
        }
        Process running = process;
        running.getOutputStream().write((flags + " script.pig\n").getBytes(StandardCharsets.UTF_8));
        running.getOutputStream().flush();
        String code = CompletableFuture.supplyAsync(() -> running.inputReader(StandardCharsets.UTF_8)
                        .lines()
                        .findFirst()
                        .orElse(""))
                .completeOnTimeout("", HUNG_SECONDS, TimeUnit.SECONDS)
                .join();
        if (code.isEmpty()) {
            stop();
            return new Run(1, new byte[0], "Apache Pig hung or died");
        }
        return new Run(
                Integer.parseInt(code),
                Files.readAllBytes(folder.resolve("stdout")),
                new String(Files.readAllBytes(folder.resolve("stderr")), StandardCharsets.UTF_8));
    }

    private void start() throws IOException {
        stop();
        List<String> command = new ArrayList<>(List.of(
                Running.JAVA,
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=UTC",
                "-Dfile.encoding=UTF-8",
                "-Duser.home=" + home.folder()));
        for (String opened : List.of("java.io", "java.lang", "java.util", "sun.nio.ch")) {
            command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
        }
        command.addAll(List.of(
                "-cp",
                home.folder() + File.pathSeparator + classPath,
                ApachePigServer.class.getName(),
                "-4",
                home.folder().resolve("log4j.properties").toString(),
                "-x",
                "local"));
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private void stop() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        stop();
        try {
            home.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
