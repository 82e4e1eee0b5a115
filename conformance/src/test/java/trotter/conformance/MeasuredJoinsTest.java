package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.conformance.generator.RandomScript;

/** What the planner learns from footers and samples of large input. The orders of joins are in {@code plans}. */
class MeasuredJoinsTest {
    private static final List<String> LARGE = List.of("-Dpig.small.input.bytes=0");
    private static final String SMALL_SPLITS = "-Dpig.split.bytes=400";
    private static final String ADAPTIVE = "first, and holds it in memory if it is small";
    private static final String PARQUET = "ParquetStorer() ParquetLoader()";
    private static final String ORC = "OrcStorage() OrcStorage()";
    private static final String TEXT = "PigStorage() PigStorage()";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {PARQUET, ORC, TEXT})
    void theSideThatItsFilterMakesSmallerIsHeld(String format) throws IOException {
        String loads = table("big", 40_000, n -> n + "\t" + n * 7919 % 1000, format)
                + table("small", 4000, n -> n + "\t" + n, format);
        assertThat(held(loads, "m < 10")).isEqualTo("few");
        assertThat(held(loads, "m < 900")).isEqualTo("small");
    }

    @ParameterizedTest
    @ValueSource(strings = {PARQUET, ORC, TEXT})
    void sortedInputIsNotJudgedByOnePlace(String format) throws IOException {
        String loads =
                table("big", 40_000, n -> n + "\t" + n / 400, format) + table("small", 4000, n -> n + "\t" + n, format);
        // No statistics can rule rows out by such a condition.
        assertThat(held(loads, "ABS(m) < 45")).isEqualTo("small");
        assertThat(held(loads, "ABS(m) > 55")).isEqualTo("small");
        assertThat(held(loads, "ABS(m) == 3")).isEqualTo("few");
    }

    /** The alias of the side that a join of a filtered large table and a small one holds. */
    private String held(String loads, String condition) throws IOException {
        String plan = run(loads + "few = FILTER big BY " + condition + "; j = JOIN few BY n, small BY n; EXPLAIN j;")
                .out();
        Matcher step = Pattern.compile("holds (#\\d+) in memory").matcher(plan);
        assertThat(step.find()).as(plan).isTrue();
        return plan.lines()
                .filter(line -> line.startsWith(step.group(1) + " "))
                .findFirst()
                .orElseThrow()
                .split(" +", -1)[2];
    }

    @ParameterizedTest
    @ValueSource(strings = {PARQUET, ORC, TEXT})
    void samplingNeitherWarnsNorFails(String format) throws IOException {
        String loads = table("big", 20_000, n -> n + "\t" + n % 2, format) + table("none", 9, n -> n + "\t1", format);
        Run run = run(loads + """
                odd = FILTER big BY (int) CONCAT((chararray) m, 'x') IS NULL AND m == 1;
                c = FOREACH (GROUP (JOIN odd BY m, big BY n) ALL) GENERATE COUNT_STAR($1);
                DUMP c;
                failing = JOIN (FILTER big BY 1 % m == 0) BY n, none BY n;
                EXPLAIN failing;
                """);
        assertThat(run.out()).startsWith("(10000)\n");
        assertThat(run.err()).containsOnlyOnce("this happened").contains("this happened 20,000 times");
    }

    @ParameterizedTest
    @ValueSource(strings = {PARQUET, ORC, TEXT})
    void onlyColumnarInputIsScannedForEachSideAndItCountsOnce(String format) throws IOException {
        String loads = table("a", 1000, n -> n + "\t" + n % 10, format);
        for (String reader : List.of("JOIN a BY n, most BY n", "FILTER a BY n == most.n")) {
            Run run = run(loads + "most = FOREACH (GROUP a ALL) GENERATE MAX(a.n) AS n; b = FOREACH (" + reader
                    + ") GENERATE $0, $1; EXPLAIN b; rmf out\nSTORE b INTO 'out';");
            assertThat(run.out().lines().filter(line -> line.contains(" LOAD ")))
                    .hasSize(format.equals(TEXT) ? 1 : 2);
            assertThat(run.err()).containsOnlyOnce("read ").containsPattern("read +1,000 rows");
            assertThat(run("b = LOAD 'out'; DUMP b;").out()).isEqualTo("(999,9)\n");
        }
    }

    @Test
    void aWarningCountsOnceThoughItsFileIsScannedTwice() throws IOException {
        Files.write(
                folder.resolve("in"),
                IntStream.range(0, 100).mapToObj(n -> n + "\tx").toList());
        Run run = run("""
                STORE (LOAD 'in' AS (n:int, m:chararray)) INTO 'copy' USING ParquetStorer();
                exec
                a = LOAD 'copy' USING ParquetLoader() AS (n:int, m:int);
                known = FOREACH (GROUP a ALL) GENERATE COUNT(a.m) AS n;
                b = FILTER a BY n >= known.n;
                EXPLAIN b;
                STORE b INTO 'out';
                """);
        assertThat(run.out().lines().filter(line -> line.contains(" LOAD "))).hasSize(2);
        assertThat(run.err()).containsOnlyOnce("cannot be read as int").contains("this happened 100 times");
    }

    /** No sample can tell how many groups a filter keeps, so the join is planned both ways. */
    @ParameterizedTest
    @CsvSource({
        "'', 1000000000, local",
        "'', 1, local",
        "LEFT, 1, local",
        "LEFT, 400000, local",
        "'', 1000000000, mapreduce",
        "LEFT, 400000, mapreduce",
        "'', 1000000000, spark_local",
        "LEFT, 400000, spark_local"
    })
    void aSideOfUnknownSizeIsMeasuredAndEitherWayGivesItsRows(String outer, long memory, String backEnd)
            throws IOException {
        SharedSpark.startFor(backEnd);
        String loads = table("big", 8000, n -> n + "\t" + n, TEXT) + table("other", 4000, n -> n + "\t1", TEXT);
        for (int kept : List.of(0, 3, 8000)) {
            Run run = Run.ofScript(
                            folder,
                            loads + """
                            some = FILTER (FOREACH (GROUP big BY n) GENERATE group AS n, MAX(big.m) AS m) BY m < %d;
                            j = JOIN other BY n + 0 %s, some BY n + 0;
                            c = FOREACH (GROUP j ALL) GENERATE COUNT_STAR(j), COUNT(j.(some::n)), SUM(j.(other::m));
                            DUMP c;
                            EXPLAIN j;
                            """.formatted(kept, outer),
                            List.of("-x", backEnd, LARGE.get(0), SMALL_SPLITS, "-Dpig.memory.bytes=" + memory))
                    .succeeded();
            int matched = Math.min(kept, 4000);
            int rows = outer.isEmpty() ? matched : 4000;
            assertThat(run.out().lines().filter(line -> line.startsWith("(")))
                    .isEqualTo(rows == 0 ? List.of() : List.of("(%d,%d,%d)".formatted(rows, matched, rows)));
            assertThat(run.out()).contains(ADAPTIVE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, local",
        "3, local",
        "8000, local",
        "0, mapreduce",
        "8000, mapreduce",
        "0, spark_local",
        "8000, spark_local"
    })
    void theWayThatAnAdaptiveJoinDoesNotTakeLeavesNoEmptyParts(int kept, String backEnd) throws IOException {
        SharedSpark.startFor(backEnd);
        String script = table("big", 8000, n -> n + "\t" + n, TEXT)
                + table("other", 4000, n -> n + "\t1", TEXT)
                + """
                some = FILTER (FOREACH (GROUP big BY n) GENERATE group AS n, MAX(big.m) AS m) BY m < %d;
                j = FOREACH (JOIN other BY n + 0, some BY n + 0) GENERATE other::n AS n;
                EXPLAIN j;
                STORE j INTO 'typed' USING ParquetStorer();
                STORE j INTO 'text';
                """.formatted(kept);
        assertThat(Run.ofScript(folder, script, List.of("-x", backEnd, LARGE.get(0), SMALL_SPLITS))
                        .succeeded()
                        .out())
                .contains(ADAPTIVE);
        assertThat(Files.readAllLines(folder.resolve("text/part-r-00000"))).hasSize(Math.min(kept, 4000));
        List<Path> parts = Workspace.files(folder.resolve("typed")).stream()
                .filter(file -> file.getFileName().toString().startsWith("part"))
                .toList();
        assertThat(parts).isNotEmpty();
        long rows = 0;
        for (Path part : parts) {
            long count = run("a = LOAD '" + part + "' USING ParquetLoader(); DUMP a;")
                    .out()
                    .lines()
                    .count();
            assertThat(count > 0 || part.getFileName().toString().startsWith("part-r-00000"))
                    .as("%s", part)
                    .isTrue();
            rows += count;
        }
        assertThat(rows).isEqualTo(Math.min(kept, 4000));
    }

    /** The table is large enough for its rows' numbers to stand in for its text. Its last rows repeat earlier ones. */
    @Test
    void groupsByTheTextOfAJoinsTableAreWhole() throws IOException {
        Files.write(
                folder.resolve("names"),
                IntStream.range(0, 70_000)
                        .mapToObj(n -> n + "\tthe customer who has number " + n % 69_000 + "\t" + n % 1000)
                        .toList());
        Files.write(
                folder.resolve("sales"),
                IntStream.range(0, 400_000)
                        .mapToObj(n -> n % 80_000 + "\t" + n / 200_000)
                        .toList());
        String script = """
                names = LOAD 'names' AS (id:int, name:chararray, region:int);
                sales = LOAD 'sales' AS (id:int, half:int);
                j = JOIN sales BY id LEFT, names BY id;
                g = FOREACH (GROUP j BY (half, name, region)) GENERATE FLATTEN(group), COUNT_STAR(j) AS n, MAX(j.(sales::id));
                DUMP g;
                """;
        List<String> expected = Run.ofScript(folder, script, List.of())
                .succeeded()
                .out()
                .lines()
                .sorted()
                .toList();
        assertThat(expected).hasSize(2 * 69_001);
        assertThat(run(script).out().lines().sorted().toList()).isEqualTo(expected);
    }

    /** Otherwise {@link RandomScriptsTest} would not test the reordering. */
    @Test
    void manyRandomChainsAreReordered() throws IOException {
        int reordered = 0;
        for (int seed = 1; seed <= 20; seed++) {
            RandomScript script = RandomScript.ofInnerJoins(seed);
            reordered += plans(script).equals(plans(script, "-t", "ReorderJoins")) ? 0 : 1;
        }
        assertThat(reordered).isBetween(5, 19);
    }

    /** Nor would it test adaptive joins. */
    @Test
    void manyRandomJoinsAreAdaptive() throws IOException {
        int adaptive = 0;
        for (int seed = 1; seed <= 20; seed++) {
            adaptive += plans(RandomScript.ofGuessedJoins(seed), SMALL_SPLITS).contains(ADAPTIVE) ? 1 : 0;
        }
        assertThat(adaptive).isGreaterThanOrEqualTo(4);
    }

    private static String plans(RandomScript script, String... flags) throws IOException {
        try (Workspace workspace = Workspace.create()) {
            for (String file : script.files().keySet()) {
                Files.write(workspace.folder().resolve(file), script.files().get(file));
            }
            String explained = script.text().replaceAll("STORE (\\w+) INTO '\\1';", "exec\nEXPLAIN $1;");
            return Run.ofScript(
                            workspace.folder(),
                            explained,
                            Stream.concat(LARGE.stream(), Stream.of(flags)).toList())
                    .succeeded()
                    .out()
                    .replace(workspace.folder().toString(), "");
        }
    }

    /** Stores rows of two ints in eight files, in order, and gives the statement that loads them. */
    private String table(String name, int rows, IntFunction<String> line, String format) throws IOException {
        Files.write(
                folder.resolve(name + ".txt"),
                IntStream.range(0, rows).mapToObj(line).toList());
        String[] functions = format.split(" ", -1);
        run("STORE (ORDER (LOAD '" + name + ".txt' AS (n:int, m:int)) BY n PARALLEL 8) INTO '" + name + "' USING "
                + functions[0] + ";");
        return name + " = LOAD '" + name + "' USING " + functions[1] + " AS (n:int, m:int);\n";
    }

    private Run run(String script) throws IOException {
        return Run.ofScript(folder, script, LARGE).succeeded();
    }
}
