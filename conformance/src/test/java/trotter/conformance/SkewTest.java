package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Uneven data is shared evenly, and gives the same rows. With PARALLEL, a part file shows what one task got. */
class SkewTest {
    private static final int ROWS = 40_000;
    private static final int PARTS = 8;
    private static final String LOADS = """
        a = LOAD 'a' AS (k:chararray, n:int, row:int);
        b = LOAD 'b' AS (k:chararray, n:int, row:int);
        """;

    @TempDir
    Path folder;

    /** Half of the first input has one key, and a fifth has none. Half of the second has none. */
    private void writeSkewed() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        write("a", ROWS, row -> {
            int dice = random.nextInt(10);
            return (dice < 5
                            ? "hot\t1"
                            : dice < 7 ? "\t1" : dice < 8 ? "alone\t1" : "k" + random.nextInt(3000) + "\t" + row % 2)
                    + "\t" + row;
        });
        write("b", ROWS / 2, row -> (row < 2 ? "hot" : row % 2 == 0 ? "" : "k" + row) + "\t1\t" + row);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a | k |",
                "a | k | LEFT",
                "a | k | RIGHT",
                "a | k | FULL",
                "a | (k, n + 1) | FULL",
                "a | (k, n) |",
                "once | k | FULL",
                "once | (k, n) | RIGHT"
            })
    void aSkewedJoinSpreadsItsHotKeys(String first, String keys, String outer) throws IOException {
        writeSkewed();
        String join = "JOIN " + first + " BY " + keys + " " + Objects.toString(outer, "") + ", b BY " + keys;
        run(LOADS + "once = DISTINCT a; plain = " + join + " PARALLEL 8; spread = " + join
                + " USING 'skewed' PARALLEL 8;" + "STORE plain INTO 'plain'; STORE spread INTO 'spread';");
        assertThat(rows("spread").stream().sorted().toList())
                .isEqualTo(rows("plain").stream().sorted().toList());
        assertThat(largestShare("plain")).isGreaterThan(0.5);
        assertThat(largestShare("spread")).isLessThan(0.25);
    }

    @Test
    void copiesThatMeetNoRowAreNotUnmatchedRows() throws IOException {
        // Each task has fewer rows than the key has partitions.
        write("a", 2000, row -> "hot\t1\t" + row);
        write("b", 2, row -> (row == 0 ? "hot" : "cold") + "\t1\t" + row);
        run(LOADS + "j = JOIN a BY k FULL, b BY k USING 'skewed'; STORE j INTO 'j';", "-Dpig.split.bytes=200");
        assertThat(rows("j"))
                .hasSize(2001)
                .filteredOn(row -> key(row).isEmpty())
                .containsExactly("\t\t\tcold\t1\t1");
    }

    @Test
    void explainTellsOfTheSpreading() throws IOException {
        writeSkewed();
        assertThat(run(LOADS + "j = JOIN a BY k FULL, b BY k USING 'skewed'; EXPLAIN j;")
                        .out())
                .contains(
                        "USING 'skewed'",
                        "samples #1, spreads its hot keys over several tasks, and copies their rows of #2 to each");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "(FILTER a BY RANDOM() < 2)"})
    void orderSpreadsACommonKeyAndKeepsItsRowsInOrder(String input) throws IOException {
        writeSkewed();
        run(LOADS + "sorted = ORDER " + input + " BY k PARALLEL 8; STORE sorted INTO 'sorted';");
        assertThat(rows("sorted"))
                .isEqualTo(Files.readAllLines(folder.resolve("a")).stream()
                        .sorted(Comparator.comparing(SkewTest::key))
                        .toList());
        assertThat(largestShare("sorted")).isLessThan(0.2);
    }

    @Test
    void orderKeepsTheRowsOfAnOrdinaryKeyTogether() throws IOException {
        write("a", ROWS, row -> "k" + row % 2000 + "\t1\t" + row);
        run(LOADS + "sorted = ORDER a BY k PARALLEL 8; STORE sorted INTO 'sorted';");
        assertThat(parts("sorted").stream()
                        .flatMap(part -> part.stream().map(SkewTest::key).distinct()))
                .hasSize(2000);
    }

    @Test
    void tiesOfACommonKeyShareTheirRank() throws IOException {
        writeSkewed();
        run(LOADS + "ranked = RANK a BY k DENSE; hot = FILTER ranked BY k == 'hot'; STORE hot INTO 'hot';");
        assertThat(rows("hot").stream().map(SkewTest::key).distinct()).containsExactly("3");
    }

    @ParameterizedTest
    @CsvSource({"200000, 1, 0", "200000, 1000, 0", "400, 1, 20000"})
    void sortedClusteredAndWideInputIsCutEvenly(int count, int cluster, int padding) throws IOException {
        write(
                "a",
                count,
                row -> "x".repeat(padding) + "\t" + (cluster == 1 ? row : row / cluster * 77 % 200) + "\t" + row);
        run(LOADS + "sorted = ORDER a BY n, row PARALLEL 8; STORE sorted INTO 'sorted';", "-Dpig.split.bytes=2000000");
        assertThat(rows("sorted")).hasSize(count);
        assertThat(largestShare("sorted")).isLessThan(0.26);
    }

    @Test
    void samplingAddsNothingToTheCountsAndWarnings() throws IOException {
        write("a", ROWS, row -> (row % 4 == 0 ? "x" : "" + row) + "\t" + (row % 5 == 1 ? "y" : "1") + "\t" + row);
        String script =
                "a = LOAD 'a' AS (k:chararray, n:int); sorted = ORDER (FOREACH a GENERATE (int) k, n) BY k; STORE sorted INTO 'sorted';";
        assertThat(run(script).err()).contains("40,000", "10,000", "8,000");
    }

    @Test
    void compressedInputIsSampledAsItPasses() throws IOException {
        writeSkewed();
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.gz")))) {
            Files.copy(folder.resolve("a"), out);
        }
        run("sorted = ORDER (LOAD 'a.gz' AS (k, n, row:int)) BY row PARALLEL 8; STORE sorted INTO 'sorted';");
        assertThat(rows("sorted")).isEqualTo(Files.readAllLines(folder.resolve("a")));
        assertThat(largestShare("sorted")).isLessThan(0.2);
    }

    private Run run(String script, String... flags) throws IOException {

        List<String> arguments = new ArrayList<>(
                List.of("-Dpig.small.input.bytes=0", "-Dpig.split.bytes=16000", "-Dpig.local.threads=2"));
        arguments.addAll(List.of(flags));
        return Run.ofScript(folder, script, arguments).succeeded();
    }

    private void write(String file, int count, IntFunction<String> line) throws IOException {
        Files.write(
                folder.resolve(file), IntStream.range(0, count).mapToObj(line).toList());
    }

    private static String key(String row) {
        return row.substring(0, row.indexOf('\t'));
    }

    private List<List<String>> parts(String output) throws IOException {
        List<List<String>> parts = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve(output))) {
            for (Path file : files.filter(path -> path.getFileName().toString().startsWith("part-"))
                    .sorted()
                    .toList()) {
                parts.add(Files.readAllLines(file));
            }
        }
        return parts;
    }

    private List<String> rows(String output) throws IOException {
        return parts(output).stream().flatMap(List::stream).toList();
    }

    private double largestShare(String output) throws IOException {
        List<List<String>> parts = parts(output);
        assertThat(parts).hasSize(PARTS);
        return parts.stream().mapToInt(List::size).max().orElseThrow()
                / (double) rows(output).size();
    }
}
