package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pig.PigServer;
import org.apache.pig.builtin.mock.Storage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to the Hadoop and Spark back ends, and shows even on one machine. */
@ParameterizedClass
@ValueSource(strings = {"mapreduce", "spark_local"})
class RemoteTasksTest {
    @Parameter
    String backEnd;

    @TempDir
    Path folder;

    @BeforeEach
    void prepare() throws IOException {
        SharedSpark.startFor(backEnd);
        Files.writeString(
                folder.resolve("in"),
                IntStream.range(0, 1000).mapToObj(n -> n + "\n").collect(Collectors.joining()));
    }

    @Test
    void aRowLargerThanTheSortBufferCrossesTheShuffle() throws IOException {
        Files.writeString(folder.resolve("wide"), "a\t" + "x".repeat(6_000_000) + "\nb\ty\n");
        Run run = run(
                "SET mapreduce.task.io.sort.mb 4; a = LOAD 'wide' AS (k, text:chararray); b = FOREACH (GROUP a BY k) GENERATE FLATTEN(a); c = FOREACH b GENERATE k, SIZE(text); DUMP c;");
        assertThat(run.out()).isEqualTo("(a,6000000)\n(b,1)\n");
    }

    @Test
    void nothingAfterAFailedTaskSeesPartOfTheRows() {
        Run run = run("""
        SET pig.small.input.bytes 0; SET pig.split.bytes 500; SET pig.checks.values 'stop';
        a = LOAD 'in' AS (n:chararray);
        b = FOREACH a GENERATE (int) (n == '999' ? 'x' : n) AS n;
        c = STREAM (DISTINCT b) THROUGH `tee -a seen`;
        STORE c INTO 'broken';
        STORE (DISTINCT a) INTO 'whole';
        """);
        assertThat(run.err()).contains("cannot be read as int", "stored 1,000 rows in 'whole'");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "whole", "spill");
        assertThat(folder.resolve("spill")).isEmptyDirectory();
    }

    @Test
    void warningsOfAllTasksAreCountedTogether() {
        Run run = run(
                "SET pig.small.input.bytes 0; SET pig.split.bytes 50; a = LOAD 'in' AS (n:chararray); b = FOREACH a GENERATE (int) CONCAT(n, 'x'); STORE b INTO 'out';");
        assertThat(folder.resolve("out/part-m-00001")).exists();
        assertThat(run.err()).containsOnlyOnce("cannot be read as int").contains("this happened 1,000 times");
    }

    @Test
    void aWarningCountsOnceThoughItsFileIsScannedTwice() {
        Run run = run("""
        SET pig.small.input.bytes 0;
        STORE (FOREACH (LOAD 'in' AS (n:int)) GENERATE n, 'x' AS m) INTO 'copy' USING ParquetStorer();
        exec
        a = LOAD 'copy' USING ParquetLoader() AS (n:int, m:int);
        known = FOREACH (GROUP a ALL) GENERATE COUNT(a.m) AS n;
        STORE (FILTER a BY n >= known.n) INTO 'out';
        """);
        assertThat(run.err()).containsOnlyOnce("cannot be read as int").contains("this happened 1,000 times");
    }

    @Test
    void aScalarIsReadOnlyWhenAllItsWritersHaveEnded() {
        Run run = run("""
        a = LOAD 'in' AS (n:int);
        most = FOREACH (GROUP a ALL) GENERATE MAX(a.n) AS n;
        none = FILTER a BY n < 0;
        one = UNION none, most;
        b = FILTER a BY n == one.n;
        DUMP b;
        """);
        assertThat(run.out()).isEqualTo("(999)\n");
    }

    @Test
    void theReportCountsAsItDoesLocally() throws IOException {
        String script =
                "SET pig.small.input.bytes 0; SET pig.split.bytes 500; a = LOAD 'in' AS (n:int); b = FILTER a BY n > 99; c = FOREACH (GROUP b BY n % 7) GENERATE COUNT(b); DUMP c;";
        List<List<String>> counts = new ArrayList<>();
        for (String mode : List.of("local", backEnd)) {
            Run.in(folder, "-x", mode, "-report", "run.json", "-e", script);
            counts.add(Pattern.compile("\"count\" *: *(\\d+)")
                    .matcher(Files.readString(folder.resolve("run.json")))
                    .results()
                    .map(found -> found.group(1))
                    .toList());
        }
        assertThat(counts.get(1)).isEqualTo(counts.get(0)).contains("1000", "900", "7");
    }

    @Test
    void aProgramCanChooseTheMode() throws IOException {
        PigServer pig = new PigServer(backEnd);
        try {
            Storage.Data data = Storage.resetData(pig);
            data.set("numbers", "n:long", Storage.tuple(1L), Storage.tuple(2L));
            pig.registerQuery("a = LOAD 'numbers' USING mock.Storage(); b = FOREACH (GROUP a ALL) GENERATE SUM(a.n);");
            assertThat(pig.openIterator("b").next().get(0)).isEqualTo(3L);
            pig.store("b", "sum", "mock.Storage()");
            assertThat(data.get("sum")).containsExactly(Storage.tuple(3L));
        } finally {
            pig.shutdown();
        }
    }

    private Run run(String script) {
        folder.resolve("spill").toFile().mkdir();
        return Run.in(folder, "-Dpig.spill.dir=" + folder.resolve("spill"), "-x", backEnd, "-e", script);
    }
}
