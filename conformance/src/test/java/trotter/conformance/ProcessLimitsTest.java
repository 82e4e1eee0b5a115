package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process meets threads that die, a low limit on open files, and names that are not UTF-8. */
class ProcessLimitsTest {
    @TempDir
    Path folder;

    @Test
    void hundredsOfStoresOrPartitionsNeedFewOpenFilesAndLittleMemory() throws IOException {
        Files.writeString(
                folder.resolve("many.pig"),
                IntStream.range(0, 600)
                        .mapToObj(n -> "b = FILTER a BY i % 600 == " + n + "; STORE b INTO 'o/" + n
                                + "' USING ParquetStorer();\n")
                        .collect(Collectors.joining("", "a = LOAD 'in' AS (i:int);\n", "")));
        Run run = Run.inShell(folder, """
            set -e; seq 4200 > in; ulimit -n 600; export PIG_HEAPSIZE=48
            pig -x local many.pig
            pig -x local -e "a = LOAD 'o' USING ParquetLoader(); b = FOREACH a GENERATE i, i % 700 AS k;
                STORE b INTO 'p' USING OrcStorage() PARTITION BY (k); exec;
                c = LOAD 'p' USING OrcStorage(); d = FOREACH (FILTER c BY i % 700 == k) GENERATE i; STORE d INTO '-';" > out
            sort -n out | cmp - in""");
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(folder).isDirectoryNotContaining("glob:**/.trotter-*");
    }

    @Test
    void hundredsOfShufflesSpillToFewOpenFiles() throws IOException {
        Files.writeString(
                folder.resolve("many.pig"),
                "SET pig.memory.bytes 1; a = LOAD 'in' AS (i:int);"
                        + SmallHeap.joined(400, "\n", n -> "b" + n + " = DISTINCT (FILTER a BY i % 400 == " + n + ");")
                        + "c = UNION " + SmallHeap.joined(400, ",", n -> "b" + n) + "; STORE c INTO 'o';");
        Run run =
                Run.inShell(folder, "seq 1200 > in; ulimit -n 450; pig -x local many.pig; sort -n o/part* | cmp - in");
        assertThat(run.exitCode()).as(run.err()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dying.start(); dying.join();",
                "Runtime.getRuntime().addShutdownHook(dying);",
                "Dies.<Error>sneak(new Throwable(\"out of order\"));"
            })
    void aThrowableOnAnyThreadFailsTheRun(String start) throws IOException {
        Files.writeString(folder.resolve("in"), "1\n");
        Files.writeString(folder.resolve("Dies.java"), """
                public class Dies extends org.apache.pig.EvalFunc<String> {
                    public String exec(org.apache.pig.data.Tuple input) {
                        Thread dying = new Thread(() -> { throw new NoClassDefFoundError("out of order"); });
                        try { %s } catch (Exception interrupted) { }
                        return "";
                    }
                    static <T extends Throwable> void sneak(Throwable fault) throws T { throw (T) fault; }
                }""".formatted(start));
        Run run = Run.asProcess(
                folder,
                List.of(),
                List.of(
                        "-x",
                        "local",
                        "-e",
                        "REGISTER Dies.java; a = FOREACH (LOAD 'in') GENERATE Dies($0); STORE a INTO 'out';"));
        assertThat(run.exitCode()).as(run.err()).isNotZero();
        assertThat(run.err()).contains("error: ", "out of order").doesNotContain("\tat ", "Exception in thread");
    }

    @Test
    void aFunctionThatExitsWithZeroFailsTheRun() throws IOException {
        Files.writeString(folder.resolve("in"), "1\n");
        Files.writeString(folder.resolve("Quits.java"), """
                public class Quits extends org.apache.pig.EvalFunc<String> {
                    public String exec(org.apache.pig.data.Tuple input) { System.exit(0); return ""; }
                }""");
        Run run = Run.asProcess(
                folder,
                List.of(),
                List.of(
                        "-x",
                        "local",
                        "-e",
                        "REGISTER Quits.java; a = FOREACH (LOAD 'in') GENERATE Quits($0); STORE a INTO 'out';"));
        assertThat(run.exitCode()).as(run.err()).isEqualTo(8);
        assertThat(run.err()).contains("System.exit ended a job", "Quits.java:2");
        assertThat(folder).isDirectoryNotContaining("glob:**/{out,.trotter-*}");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void namesThatAreNotUtf8AreReadCopiedAndRemoved() throws IOException {
        Run run = Run.inShell(folder, """
                mkdir -p d/$'\\xff+ x'; echo 1 > d/caf$'\\xe9'; echo 2 > d/$'\\xff+ x'/part
                pig -x local -e "a = LOAD 'd/*'; DUMP a; cp d e"
                diff -r d e
                ! pig -x local -e "fs -getmerge d merged"
                pig -x local -e "rmf d; fs -rm -r e"
                ls""");
        assertThat(run.out()).as(run.err()).isEqualTo("(1)\n(2)\nDeleted e\n");
        assertThat(run.err()).contains("is not UTF-8");
    }
}
