package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With large input, the keys of one relation drop rows of another before their join or COGROUP. */
class EarlyFilteringTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        Files.write(
                folder.resolve("many"),
                IntStream.range(0, 100).mapToObj(String::valueOf).toList());
        Files.writeString(folder.resolve("few"), "7\nx\n");
    }

    @Test
    void aScanInAUnionWaitsForTheKeysWhoseRangeItIsTold() throws IOException {
        run("STORE (LOAD 'many' AS (n:int)) INTO 'typed' USING ParquetStorer();");
        Run run = run("""
                typed = LOAD 'typed' USING ParquetLoader();
                shared = LOAD 'many' AS (n:int);
                most = FOREACH (GROUP shared ALL) GENERATE MAX(shared.n) AS n;
                both = UNION typed, shared;
                j = JOIN both BY n, most BY n;
                DUMP j;
                """, "-x", "mapreduce");
        assertThat(run.out()).isEqualTo("(99,99)\n(99,99)\n");
    }

    /** Only the second of the two files has a null, so ORC need not read the first one's column. */
    @ParameterizedTest
    @CsvSource({"ParquetStorer, ParquetLoader", "OrcStorage, OrcStorage"})
    void nullsAreCountedWhetherOrNotAFileHasAny(String storer, String loader) throws IOException {
        run("STORE (LOAD 'many' AS (n:int)) INTO 'typed/full' USING " + storer + "();");
        run("STORE (LOAD 'few' AS (n:int)) INTO 'typed/gaps' USING " + storer + "();");
        Run run = run("a = LOAD 'typed/*' USING " + loader + """
        ();
        b = FOREACH a GENERATE n, (n IS NULL ? 1 : 0) AS missing;
        c = FOREACH (GROUP b ALL) GENERATE COUNT(b), SUM(b.missing), COUNT_STAR(b);
        DUMP c;
        """);
        assertThat(run.out()).isEqualTo("(101,1,102)\n");
    }

    @Test
    void aGroupOfDecimalsKeepsTheRowsThatAreWrittenAnotherWay() throws IOException {
        Files.writeString(folder.resolve("decimals"), "1.5\n1.50\n2\n3\n4\n5\n6\n");
        Files.writeString(folder.resolve("wanted"), "1.5\n");
        Run run = run("""
                a = LOAD 'decimals' AS (d:bigdecimal);
                counts = FOREACH (GROUP a BY d) GENERATE group, COUNT(a);
                wanted = LOAD 'wanted' AS (t:chararray);
                j = JOIN counts BY (chararray) group, wanted BY t;
                DUMP j;
                """);
        assertThat(run.out()).isEqualTo("(1.5,2,1.5)\n");
    }

    @Test
    void aKeyOfACogroupWarnsOnce() throws IOException {
        Run run = run("""
                a = LOAD 'few' AS (k);
                b = LOAD 'many' AS (k);
                g = COGROUP a BY (int) k INNER, b BY (int) k;
                DUMP g;
                """);
        assertThat(run.err()).contains("cannot be read as int").doesNotContain("this happened");
    }

    @Test
    void withoutTheOptimiserEveryRowReachesTheJoin() throws IOException {
        String script = """
                a = LOAD 'few' AS (k:chararray);
                b = FOREACH (LOAD 'many' AS (k:chararray)) GENERATE k, (int) CONCAT(k, 'x');
                j = JOIN b BY k, a BY k;
                DUMP j;
                """;
        assertThat(run(script).err()).contains("cannot be read as int").doesNotContain("this happened");
        assertThat(run(script, "-t", "All").err()).contains("this happened 100 times");
        assertThat(run(script, "-t", "RuntimeFilters").err()).contains("this happened 100 times");
    }

    private Run run(String script, String... flags) throws IOException {
        List<String> all = new ArrayList<>(List.of("-Dpig.small.input.bytes=0"));
        all.addAll(List.of(flags));
        return Run.ofScript(folder, script, all).succeeded();
    }
}
