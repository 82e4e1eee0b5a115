package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, started through bin/pig in a fresh copy of the checkout. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class LauncherTest {
    private static final String DUMP = "a = LOAD 'in'; DUMP a;";

    @TempDir
    static Path temporary;

    @TempDir
    Path folder;

    private record Finished(int exitCode, String out, String err) {}

    private static Path checkout() {
        return temporary.resolve("my checkout");
    }

    @BeforeAll
    static void twoFirstUsesAtOnceBuildOnce() throws Exception {
        Path root = Path.of("..").toRealPath();
        try (Stream<Path> files = Files.walk(root, 20)) {
            for (Path file : files.map(root::relativize)
                    .filter(path -> path.toString().matches("(bin|\\.mvn|[^/]+/src/main)/.*|([^/]+/)?pom.xml"))
                    .toList()) {
                if (Files.isRegularFile(root.resolve(file))) {
                    Files.createDirectories(checkout().resolve(file).getParent());
                    Files.copy(root.resolve(file), checkout().resolve(file));
                }
            }
        }
        Process first = pig(temporary, "-e", "sh echo one").start();
        Process second = pig(temporary, "-e", "sh echo two").start();
        List<Finished> runs = List.of(finish(first), finish(second));
        assertThat(runs).extracting(Finished::out).as("%s", runs).containsExactly("one\n", "two\n");
        assertThat(runs).filteredOn(run -> run.err().contains("Building")).hasSize(1);
    }

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(folder.resolve("in"), "1\n");
    }

    private static ProcessBuilder pig(Path folder, String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(checkout().resolve("bin/pig").toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    private static Finished finish(Process process) throws Exception {
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Finished(process.waitFor(), out, err);
    }

    private Finished run(Map<String, String> environment, String... arguments) throws Exception {
        ProcessBuilder builder = pig(folder, arguments);
        builder.environment().putAll(environment);
        return finish(builder.start());
    }

    private Finished shell(String line) throws Exception {
        return finish(new ProcessBuilder(
                        "bash",
                        "-c",
                        "set -o pipefail; " + line,
                        checkout().resolve("bin/pig").toString())
                .directory(folder.toFile())
                .start());
    }

    @Test
    void theCallersShellAndItsOptionsDoNotMatter() throws Exception {
        assertThat(shell("sh \"$0\" -e 'cat in'").out()).isEqualTo("1\n");
        assertThat(run(Map.of("SHELLOPTS", "nounset:noglob"), "-e", DUMP).out()).isEqualTo("(1)\n");
    }

    @Test
    void worksThroughAChainOfSymlinks() throws Exception {
        Finished run = shell("mkdir a b; ln -s \"$0\" a/pig; ln -s ../a/pig b/pig; b/pig -d WARN -e \"" + DUMP + "\"");
        assertThat(run).isEqualTo(new Finished(0, "(1)\n", ""));
    }

    @Test
    void honoursItsEnvironment() throws Exception {
        Map<String, String> environment = Map.of(
                "PIG_HEAPSIZE",
                "200",
                "PIG_OPTS",
                "-Dmy.key=* -XX:+UseG1GC",
                "PIG_CLASSPATH",
                "extra.jar",
                "JAVA_HOME",
                System.getProperty("java.home"));
        assertThat(run(environment, "-printCmdDebug", "x.pig").out())
                .startsWith(System.getProperty("java.home"))
                .contains("-Xmx200m", ":extra.jar ", "Main x.pig");
        assertThat(run(environment, "-e", "set my.key")).isEqualTo(new Finished(0, "my.key=*\n", ""));
        assertThat(run(Map.of("JAVA_HOME", folder.toString()), "-version").err())
                .contains("JAVA_HOME");
    }

    @Test
    void hadoopsFolderEndsTheClassPathAndLeavesTheArchiveUsable() throws Exception {
        Path site = Files.createDirectories(folder.resolve("etc/hadoop"));
        Files.writeString(site.resolve("core-site.xml"), "<configuration/>");
        Map<String, String> environment =
                Map.of("HADOOP_CONF_DIR", "", "HADOOP_HOME", folder.toString(), "PIG_OPTS", "-Xshare:on");
        assertThat(run(environment, "-x", "local", "-classpath").out())
                .endsWith(":" + site + "\n")
                .doesNotContain("spark");
    }

    @Test
    void findsTheModeWhereverTrotterDoes() throws Exception {
        Files.writeString(folder.resolve("cluster.properties"), "# exectype=local\r\nexectype = mapreduce\r\n");
        for (String arguments : List.of(
                "-x mapreduce",
                "-x MR",
                "a.pig -exectype Tez",
                "--exectype=mapreduce",
                "-Dexectype=mapreduce",
                "-D exectype=mapreduce",
                "-x mapreduce -Dexectype=local",
                "-x local -x mapreduce",
                "-P cluster.properties")) {
            assertThat(mode(arguments)).as(arguments).isEqualTo("mapreduce");
        }
        assertThat(mode("-x tez_local")).isEqualTo("local");
        assertThat(mode("-e sh ls -x mapreduce")).isEqualTo("local");
        Files.move(folder.resolve("cluster.properties"), folder.resolve("pig.properties"));
        assertThat(mode("a.pig")).isEqualTo("mapreduce");
        assertThat(mode("-e sh ls -x local")).isEqualTo("mapreduce");
        assertThat(mode("-x local")).isEqualTo("local");
    }

    @Test
    void askingForTheModeLeavesPipesUnread() throws Exception {
        assertThat(shell("echo 'set my.key' | \"$0\" -P <(echo my.key=1)").out())
                .isEqualTo("my.key=1\n");
    }

    /** The mode that the launcher prepares for, as the name of its archive shows. */
    private String mode(String arguments) throws Exception {
        Finished run = shell("unset HADOOP_CONF_DIR HADOOP_HOME; \"$0\" -printCmdDebug " + arguments);
        return run.out().replaceFirst("(?s).*/(\\w+)-\\w+\\.(jsa|aot) .*", "$1");
    }

    @Test
    void makesANewClassArchiveAfterTheCheckoutMoves() throws Exception {
        Path moved = Files.move(checkout(), temporary.resolve("moved"));
        try {
            ProcessBuilder builder = new ProcessBuilder(moved.resolve("bin/pig").toString(), "-version");
            builder.environment().put("PIG_OPTS", "-Xshare:on");
            Finished run = finish(builder.start());
            assertThat(run.out()).as(run.err()).startsWith("Trotter 0.");
        } finally {
            Files.move(moved, checkout());
        }
    }

    @Test
    void readsAnyFileNameInTheCLocale() throws Exception {
        Files.writeString(folder.resolve("Zoë"), "é\n");
        assertThat(run(Map.of("LC_ALL", "C"), "-e", "a = LOAD 'Zoë'; DUMP a; sh printenv LC_ALL")
                        .out())
                .isEqualTo("(é)\nC\n");
    }

    @Test
    void usesItsClassArchiveAndSurvivesAStaleOne() throws Exception {
        assertThat(run(Map.of("PIG_OPTS", "-Xshare:on"), "-version").out()).startsWith("Trotter 0.");
        assertThat(run(Map.of(), "-printCmdDebug").out()).contains("SharedArchiveFile");
        assertThat(run(Map.of("PIG_OPTS", "-XX:SharedArchiveFile=in"), "-d", "WARN", "-e", DUMP))
                .isEqualTo(new Finished(0, "(1)\n", ""));
    }

    @Test
    void rebuildsAfterAChangeWithoutDisturbingARunningPig() throws Exception {
        Process running = pig(folder, "-d", "WARN").start();
        running.outputWriter().append("sh echo ready\n").flush();
        assertThat(running.getInputStream().readNBytes(6)).asString().isEqualTo("ready\n");
        Path help = checkout().resolve("cli/src/main/java/trotter/cli/Help.java");
        Files.writeString(help, Files.readString(help).replace("Examples:", "Changed:"));
        assertThat(run(Map.of(), "-help").out()).contains("Changed:");
        assertThat(run(Map.of(), "-version").err()).isEmpty();
        running.outputWriter()
                .append("a = LOAD 'in'; b = FOREACH a GENERATE SQRT($0); DUMP b;\n")
                .close();
        assertThat(finish(running)).isEqualTo(new Finished(0, "(1.0)\n", ""));
    }

    @Test
    void endsQuietlyWhenItsReaderLeavesAndStillStores() throws Exception {
        Finished run = shell("seq 300000 > in; \"$0\" -e \"" + DUMP + "\" | head -1; \"$0\" -d WARN -e \"" + DUMP
                + " STORE a INTO 'out';\" | head -1");
        assertThat(run).isEqualTo(new Finished(0, "(1)\n(1)\n", ""));
        assertThat(folder.resolve("out/_SUCCESS")).exists();
    }

    @Test
    void sigtermLeavesNoOutputBehind() throws Exception {
        Files.writeString(folder.resolve("in"), "1\n".repeat(100_000));
        Process process = pig(
                        folder,
                        "-e",
                        "a = LOAD 'in'; b = LOAD 'in'; c = FILTER (CROSS a, b) BY RANDOM() < 0; STORE c INTO 'out';")
                .start();
        while (process.isAlive() && folder.toFile().list().length == 1) {
            Thread.sleep(20);
        }
        process.toHandle().destroy();
        Finished run = finish(process);
        assertThat(run.exitCode()).as(run.err()).isEqualTo(143);
        assertThat(folder.toFile().listFiles()).extracting(File::getName).containsExactly("in");
    }

    @Test
    void runningOutOfHeapNamesTheFix() throws Exception {
        Files.writeString(folder.resolve("in"), "x".repeat(60_000_000));
        Finished run = run(Map.of("PIG_HEAPSIZE", "32"), "-e", DUMP);
        assertThat(run.err()).contains("PIG_HEAPSIZE").doesNotContain("\tat ", "internal error");
        assertThat(run.exitCode()).isNotZero();
    }
}
