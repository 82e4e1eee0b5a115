package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.conformance.SmallHeap.joined;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With a heap of 256 MB, scripts and data within the stated limits work, and those past them are refused. */
class LimitsTest {
    private static final String LOAD = "a = LOAD 'in' AS (x:int, y:int);\n";
    private static final String CHAIN_OF_FOREACHES =
            LOAD + "a = FOREACH a GENERATE x + 1 AS x, y;\n".repeat(10_000) + "DUMP a;\n";

    @TempDir
    Path folder;

    private SmallHeap pig;

    @BeforeEach
    void writeInput() throws IOException {
        pig = new SmallHeap(folder, 256);
        pig.write("in", 3, i -> i + "\t" + 10 * i);
    }

    @Test
    void tenThousandFilters() throws IOException {
        assertThat(pig.run(LOAD + joined(10_000, "\n", i -> "a = FILTER a BY x != " + (i + 2) + ";") + "DUMP a;"))
                .isEqualTo("(0,0)\n(1,10)\n");
    }

    @Test
    void tenThousandForeaches() throws IOException {
        assertThat(pig.run(CHAIN_OF_FOREACHES)).isEqualTo("(10000,0)\n(10001,10)\n(10002,20)\n");
    }

    @Test
    void tenThousandPipedStatementsKeepTheirLineNumbers() {
        Run run = Run.withInput(folder, CHAIN_OF_FOREACHES + "DUMP b;\n");
        assertThat(run.out()).isEqualTo("(10000,0)\n(10001,10)\n(10002,20)\n");
        assertThat(run.err()).contains("stdin:10003:");
    }

    @Test
    void tenThousandMixedStatements() throws IOException {
        String five =
                "u = UNION a, first; g = GROUP u BY x; a = FOREACH g GENERATE group AS x, MAX(u.y) AS y; a = FILTER a BY x >= 0; a = FOREACH a GENERATE x, y + 1 AS y;\n";
        assertThat(pig.run(LOAD + "first = FILTER a BY x == 1;" + five.repeat(2000) + "DUMP a;"))
                .isEqualTo("(0,2000)\n(1,2010)\n(2,2020)\n");
    }

    @Test
    void threeHundredJoinsOnOneKeyOfLargeInput() throws IOException {
        String join =
                "b = LOAD 'in' AS (k:int, v:int); j = JOIN a BY x, b BY k; a = FOREACH j GENERATE x, y + v AS y;\n";
        assertThat(pig.run("SET pig.small.input.bytes 0;" + LOAD + join.repeat(300) + "a = ORDER a BY x; DUMP a;"))
                .isEqualTo("(0,0)\n(1,3010)\n(2,6020)\n");
    }

    @Test
    void twoHundredJoinsKeepEveryField() throws IOException {
        String joins = joined(
                200,
                "\n",
                i -> "b = LOAD 'in' AS (k" + i + ":int, v" + i + ":int); joined = JOIN joined BY x LEFT, b BY k" + i
                        + ";");
        assertThat(pig.run(LOAD + "joined = a;" + joins + "c = FOREACH joined GENERATE x, v0, v199; DUMP c;"))
                .isEqualTo("(0,0,0)\n(1,10,10)\n(2,20,20)\n");
    }

    @Test
    void nestingWorksUpToItsLimit() throws IOException {
        IntFunction<String> nested = depth -> LOAD + "b = FOREACH a GENERATE " + "(1 + ".repeat(depth) + "x"
                + ")".repeat(depth) + ", " + "ABS(".repeat(depth) + "-y" + ")".repeat(depth) + "; DUMP b;";
        assertThat(pig.run(nested.apply(990))).isEqualTo("(990,0)\n(991,10)\n(992,20)\n");
        assertRefused(nested.apply(100_000), "1,000");
    }

    @Test
    void aThousandColumnsPassAShuffle() throws IOException {
        IntFunction<String> line = row -> joined(1000, "\t", column -> Integer.toString(row + column));
        pig.write("in", 3000, row -> line.apply(2999 - row));
        pig.run("SET pig.small.input.bytes 0; a = LOAD 'in' AS (" + joined(1000, ",", i -> "c" + i + ":int")
                + "); b = FOREACH (GROUP a BY c0) GENERATE FLATTEN(a); c = ORDER b BY c999; STORE c INTO 'out';");
        assertThat(pig.stored("out").equals(joined(3000, "\n", line) + "\n")).isTrue();
    }

    @Test
    void anInListOfTenThousand() throws IOException {
        String script =
                LOAD + "b = FILTER a BY y IN (" + joined(10_000, ",\n", i -> Integer.toString(20 * i)) + ");\nDUMP b;";
        assertThat(pig.run(script))
                .isEqualTo("(0,0)\n(2,20)\n")
                .isEqualTo(Run.withInput(folder, script).out());
    }

    @Test
    void twoHundredStoresOfOneInput() throws IOException {
        pig.write("in", 1000, i -> i + "\t" + i % 200);
        pig.run(LOAD
                + joined(
                        200,
                        "\n",
                        i -> "b = FOREACH (GROUP (FILTER a BY y == " + i
                                + ") ALL) GENERATE SUM($1.x); STORE b INTO 'out/" + i + "';"));
        for (int i = 0; i < 200; i++) {
            assertThat(pig.stored("out/" + i)).isEqualTo((5 * i + 2000) + "\n");
        }
    }

    @Test
    void fiftyThousandSmallFiles() throws IOException {
        Files.createDirectory(folder.resolve("many"));
        for (int i = 0; i < 50_000; i++) {
            Files.writeString(folder.resolve("many/" + i), i + "\n");
        }
        assertThat(pig.run(
                        "a = LOAD 'many' AS (x:long); b = FOREACH (GROUP a ALL) GENERATE COUNT(a), SUM(a.x); DUMP b;"))
                .isEqualTo("(50000,1249975000)\n");
    }

    @Test
    void aLineOfFiftyMegabytes() throws IOException {
        IntFunction<String> line = i -> i + "\t" + "x".repeat(i == 1 ? 50_000_000 : 1);
        pig.write("in", 3, i -> line.apply(2 - i));
        pig.run(
                "a = LOAD 'in' AS (k:int, v:chararray); b = FOREACH (GROUP a BY k) GENERATE FLATTEN(a); c = ORDER b BY k; STORE c INTO 'out';");
        assertThat(pig.stored("out").equals(joined(3, "\n", line) + "\n")).isTrue();
        assertRefused("SET pig.record.max.bytes 1000000; a = LOAD 'in'; DUMP a;", "in:2 is longer than");
    }

    @Test
    void aRunawayMacroIsRefused() throws IOException {
        assertRefused(
                "DEFINE m0(a) RETURNS b { $b = FILTER $a BY x > 0; };\n"
                        + joined(
                                40,
                                "\n",
                                i -> "DEFINE m" + (i + 1) + "(a) RETURNS b { t = m" + i + "($a); $b = m" + i
                                        + "(t); };")
                        + LOAD + "b = m40(a); DUMP b;",
                "16 MB");
    }

    private void assertRefused(String script, String message) throws IOException {
        Run run = pig.attempt(script);
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.err()).contains(message).doesNotContain("internal error", "out of memory");
    }
}
