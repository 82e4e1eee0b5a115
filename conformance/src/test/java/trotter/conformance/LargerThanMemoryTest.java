package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.conformance.SmallHeap.joined;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs whose rows, and whose largest bag, are larger than the whole heap. */
class LargerThanMemoryTest {
    private static final int ROWS = 200_000;
    private static final String TEXT = "x".repeat(400);
    private static final String LOAD = "a = LOAD 'in' AS (n:int, k:int, text:chararray);";

    @TempDir
    Path folder;

    private SmallHeap pig;

    /** Nine rows in ten have the key 0, and each of the others has its own. */
    @BeforeEach
    void writeInput() throws IOException {
        pig = new SmallHeap(folder, 64);
        pig.write("in", ROWS, i -> i + "\t" + (i % 10 == 9 ? i : 0) + "\t" + TEXT);
    }

    @Test
    void oneBagIsSortedAndFlattened() throws IOException {
        assertThat(pig.run(LOAD
                        + "b = FOREACH (GROUP a ALL) { sorted = ORDER a BY n DESC; GENERATE FLATTEN(sorted); }; c = FILTER (RANK b) BY $0 + n == "
                        + ROWS + " AND SIZE(text) == 400;" + count("c")))
                .isEqualTo("(200000)\n");
    }

    @Test
    void topKeepsMoreRowsThanFit() throws IOException {
        assertThat(
                        pig.run(
                                LOAD
                                        + "DEFINE LEAST TOP('ASC'); b = FOREACH (GROUP a ALL) { most = TOP(190000, 0, a); least = LEAST(5000, 1, a);"
                                        + "GENERATE COUNT(most), MIN(most.n), SIZE(MAX(most.text)), COUNT(least), MAX(least.k); }; DUMP b;"))
                .isEqualTo("(190000,10000,400,5000,0)\n");
    }

    @Test
    void aBagThatFitsOnlyOnceIsSortedManyTimes() throws IOException {
        String sorts = joined(
                20,
                "",
                i -> "kept" + i + " = FILTER few BY n != " + i + "; sorted" + i + " = ORDER kept" + i + " BY n;");
        String results = joined(20, " + ", i -> "SIZE(MAX(sorted" + i + ".text)) + COUNT(sorted" + i + ")");
        assertThat(pig.run(LOAD + "few = FILTER a BY n < 12000; b = FOREACH (GROUP few ALL) {" + sorts + "GENERATE "
                        + results + "; }; DUMP b;"))
                .isEqualTo("(" + 20 * (400 + 11_999) + ")\n");
    }

    @Test
    void bagsAreSubtracted() throws IOException {
        assertThat(
                        pig.run(
                                LOAD
                                        + "b = FOREACH (GROUP a ALL) { low = FILTER a BY n < 150000; high = FILTER a BY n >= 20000;"
                                        + "rest = SUBTRACT(low, high); GENERATE COUNT(rest), COUNT(TOP(5, 2, rest)), COUNT(DIFF(low, high)), COUNT(SUBTRACT(a.k, {(9)})); }; DUMP b;"))
                .isEqualTo("(20000,5,70000,20000)\n");
    }

    @Test
    void manyStepsEachKeepAFewRows() throws IOException {
        pig.write("few", 1000, i -> i + "\t" + TEXT);
        String few = "LOAD 'few' AS (m:int, more:chararray)";
        String joins = joined(
                200,
                "\n",
                i -> "b = " + few
                        + "; j = JOIN c BY n, b BY m USING 'replicated'; c = FOREACH j GENERATE n, total + SIZE(more) AS total;");
        String tops = joined(200, "\n", i -> "top" + i + " = LIMIT (ORDER d BY m DESC) " + (800 + i) + ";");
        assertThat(pig.run("c = FOREACH (" + few + ") GENERATE m AS n, 0L AS total;" + joins
                        + "e = FOREACH (GROUP c ALL) GENERATE SUM(c.total); DUMP e; d = " + few + ";" + tops
                        + "u = UNION " + joined(200, ",", i -> "top" + i)
                        + "; e = FOREACH (GROUP u ALL) GENERATE COUNT(u), SIZE(MAX(u.more)); DUMP e;"))
                .isEqualTo("(80000000)\n(179900,400)\n");
    }

    @Test
    void functionsReadABagOfMillions() throws IOException {
        pig.write("numbers", 1_500_000, i -> i % 2 + "\t" + -(i % 2));
        assertThat(
                        pig.run(
                                "a = LOAD 'numbers' AS (x:double, y:double); b = FOREACH (GROUP a ALL) GENERATE COR(a.x, a.y), MEDIAN(a.x), SIZE(TOTUPLE(a, a)), SIZE(TOMAP('k', a)); DUMP b;"))
                .isEqualTo("({(var0,var1,-1.0)},0.5,2,1)\n");
    }

    @Test
    void aBagThatIsAKeyMustFit() throws IOException {
        assertThat(pig.attempt(LOAD + "b = GROUP a ALL;\nc = DISTINCT (UNION b, b); DUMP c;")
                        .err())
                .contains("out of memory", "script.pig:2:");
    }

    @Test
    void oneKeyHoldsMostRows() throws IOException {
        assertThat(pig.run(LOAD + "few = FOREACH (FILTER a BY n < 2) GENERATE k;"
                        + "left_hot = JOIN a BY k, few BY k PARALLEL 2; right_hot = JOIN few BY k FULL, a BY k;"
                        + count("left_hot") + count("right_hot")
                        + "ranked = FILTER (RANK a BY k) BY $0 == 1;" + count("ranked") + "once = DISTINCT a;"
                        + count("once")))
                .isEqualTo("(360000)\n(380000)\n(180000)\n(200000)\n");
    }

    @Test
    void onePartitionHasWindowsOfAnyWidth() throws IOException {
        assertThat(pig.run(LOAD + """
                b = FOREACH a GENERATE n, text, COUNT(*) OVER () AS total, LEAD(n, 150000, n + 150000) OVER (ORDER BY n) AS far,
                    MIN(n) OVER (ORDER BY n ROWS BETWEEN 90000 PRECEDING AND 90000 FOLLOWING) AS least,
                    COUNT(text) OVER (PARTITION BY k ORDER BY k) AS peers;
                c = FILTER b BY total == 200000 AND far == n + 150000 AND least == (n < 90000 ? 0 : n - 90000)
                    AND peers == (n % 10 == 9 ? 1 : 180000);
                """ + count("c"))).isEqualTo("(200000)\n");
    }

    @Test
    void quantilesOfOneBagAreExact() throws IOException {
        assertThat(
                        pig.run(
                                LOAD
                                        + "b = FOREACH (GROUP a ALL) GENERATE MEDIAN(a.n), QUANTILE(a.n, 0.25), SIZE(MAX(a.text)); DUMP b;"))
                .isEqualTo("(99999.5,49999.75,400)\n");
    }

    @Test
    void manyCompressedStoresShareTheBudget() throws IOException {
        pig.write("few", 30_000, i -> i + "\t" + i * 31 % 1000);
        String stores = joined(12, "", i -> "STORE a INTO 'out/" + i + ".bz2';");
        assertThat(pig.run("a = LOAD 'few';" + stores + "EXEC; b = LOAD 'out' AS (n, text:chararray);" + count("b")))
                .isEqualTo("(360000)\n");
    }

    @Test
    void oneBagIsStoredAndDumped() throws IOException {
        String dumped = pig.run(
                LOAD
                        + "b = FOREACH (GROUP a ALL) { sorted = ORDER a BY n; GENERATE (bag{(long, int, chararray)}) sorted AS rows; };"
                        + "STORE b INTO 'text'; STORE b INTO 'csv' USING CSVExcelStorage(); STORE b INTO 'json' USING JsonStorage(); STORE b INTO 'binary' USING BinStorage(); DUMP b;");
        String bag = "{" + joined(ROWS, ",", i -> "(" + i + "," + (i % 10 == 9 ? i : 0) + "," + TEXT + ")") + "}";
        assertThat(dumped.equals("(" + bag + ")\n")).isTrue();
        assertThat(pig.stored("text").equals(bag + "\n")).isTrue();
        assertThat(pig.stored("csv").equals("\"" + bag + "\"\n")).isTrue();
        assertThat(pig.stored("json").length()).isGreaterThan(bag.length());
        assertThat(Run.in(
                                folder,
                                "-e",
                                "a = LOAD 'binary' USING BinStorage() AS (b:bag{}); c = FOREACH a GENERATE COUNT(b); DUMP c;")
                        .out())
                .isEqualTo("(200000)\n");
    }

    @Test
    void aFormatThatNeedsTheWholeBagSaysSo() throws IOException {
        Run run = pig.attempt(LOAD + "b = GROUP a ALL; STORE b INTO 'out' USING ParquetStorer();");
        assertThat(run.err()).contains("a bag of 200000 rows", "FLATTEN it first");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void oneBagIsHandedToAFunction() throws IOException {
        Files.writeString(folder.resolve("Copy.java"), """
    import org.apache.pig.data.*;

    public class Copy extends org.apache.pig.EvalFunc<DataBag> {
        public DataBag exec(Tuple input) throws java.io.IOException {
            DataBag copy = BagFactory.getInstance().newDefaultBag();
            ((DataBag) input.get(0)).forEach(copy::add);
            return copy;
        }
    }
    """);
        new Workspace(folder).compileInto("udf.jar");
        assertThat(
                        pig.run(
                                "REGISTER udf.jar;" + LOAD
                                        + "b = FOREACH (GROUP a ALL) GENERATE COUNT(Copy(a)), SIZE(a), FLATTEN(TOP(1, 0, a).n); DUMP b;"))
                .isEqualTo("(200000,200000,199999)\n");
    }

    @Test
    void wideRowsAreRepeatedAndRanked() throws IOException {
        pig.write("wide", 1000, i -> i + "\t" + "w".repeat(80_000));
        assertThat(pig.run(LOAD + "wide = LOAD 'wide' AS (n:int, text:chararray);"
                        + "top = LIMIT (ORDER wide BY n DESC) 900; b = FOREACH (GROUP top ALL) GENERATE MIN(top.n), SIZE(MAX(top.text)); DUMP b;"
                        + "pairs = CROSS (LIMIT wide 1), (LIMIT a 3000); c = FOREACH pairs GENERATE CONCAT($1, $4) AS text;"
                        + count("c")))
                .isEqualTo("(100,80000)\n(3000)\n");
    }

    @Test
    void aDumpStopsWhenItsReaderLeaves() throws IOException {
        Files.writeString(folder.resolve("in"), "last\t0\tx\n", StandardOpenOption.APPEND);
        // Had the job gone on to the last row, that would have failed it before anything was printed.
        Run run = Running.start(
                        folder,
                        List.of("bash", "-c", "set -o pipefail; \"$@\" | head -c 5", "-"),
                        List.of(),
                        List.of("-e", "SET pig.checks strict; SET pig.local.threads 1;" + LOAD + "DUMP a;"))
                .finish();
        assertThat(run.out()).as(run.err()).isEqualTo("(0,0,");
        assertThat(run.exitCode()).as(run.err()).isZero();
    }

    /** It reads the text too, so that the optimiser cannot leave that out. */
    private static String count(String alias) {
        return "total = FOREACH (GROUP (FILTER " + alias
                + " BY SIZE(text) > 0 OR RANDOM() < 0) ALL) GENERATE COUNT_STAR($1); DUMP total;";
    }
}
