package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code pig -diff}. */
class DiffTest {
    private static final String TYPED =
            "(k:chararray, n:int, d:double, t:(x:int, y:chararray), b:{(p:int, q:double)}, m:map[chararray])";

    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    /** Without the lines of progress that a slow machine would print. */
    private Run diff(String... flags) {
        return Run.in(
                folder,
                Stream.concat(Stream.of("-d", "WARN", "-diff", "old", "new"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private void assertVerdict(String verdict, Run run) {
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).endsWith(verdict.equals("same") ? "are the same.\n" : "differ.\n");
        assertThat(run.exitCode()).isEqualTo(verdict.equals("same") ? 0 : 1);
    }

    /** A slash ends a line, a tilde is a tab, and a caret is a CR. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            same   | a/b/b                   | b/a/b                    |
            differ | a/b/b                   | a/a/b                    |
            differ | a/b                     | b/a                      | -strict rows
            same   | a/b                     | a/b                      | -strict all
            differ | a~b                     | a~b~                     |
            differ | a~~b                    | a~b~                     |
            differ | a^b                     | a/b                      |
            differ | a^b                     | b^a                      |
            same   | a~{(1),(2)}^/b~0.6^     | b~0.6/a~{(2),(1)}        |
            differ | a^~b                    | a~b                      |
            differ | a^b                     | a\\rb                    |
            same   | \uFEFFa^/b^             | a/b                      | -strict all
            differ | b/\uFEFFa               | b/a                      |
            same   | a,"b"^/c,^              | a,b/c,                   | -format csv
            differ | "a^/b"                  | "a/b"                    | -format csv
            differ | "a^b"                   | "a/b"                    | -format csv
            same   | {"a":1}^                | {"a":1}                  |
            differ | a//b                    | a/b                      |
            differ | a~b                     | a\\tb                    |
            same   | k~{(1),(2),(2)}         | k~{(2),(1),(2)}          |
            differ | k~{(1),(2),(2)}         | k~{(2),(1),(1)}          |
            differ | k~{(1),(2)}             | k~{(2),(1)}              | -strict bags
            differ | (1,2)                   | (2,1)                    |
            differ | {(a,1),(b,2)}           | {(a,2),(b,1)}            |
            same   | ({(a,{(1),(2)}),()},x)  | ({(),(a,{(2),(1)})},x)   |
            differ | {(a,{(1)}),(b,{(2)})}   | {(a,{(2)}),(b,{(1)})}    |
            same   | {(),,(a)}               | {(a),(),}                |
            same   | [a#1,b#[c#{(1),(2)}]]   | [b#[c#{(2),(1)}],a#1]    |
            differ | [a#1,b#2]               | [a#2,b#1]                |
            differ | [a#1,b#2]               | [b#2,a#1]                | -strict maps
            same   | {a=1, b=2}              | {b=2, a=1}               |
            differ | [1,2]                   | [2,1]                    |
            differ | {a,b}                   | {b,a}                    |
            differ | see {(a),(b)}           | see {(b),(a)}            |
            same   | {(a~:-(~[}              | {(a~:-(~[}               |
            same   | k,{(1,a),(2,b)},0.6     | k,{(2,b),(1,a)},0.6000000000000001 |
            same   | 0.6                     | 0.6000000000000001       |
            differ | 0.6                     | 0.6000000000000001       | -strict digits
            same   | 0.12345678904999999     | 0.12345678905000001      |
            same   | 1.0E7                   | 9999999.999999998        |
            same   | 1.2345678901234567E18   | 1.2345678901234568E18    |
            differ | 0.6                     | 0.6000000001             |
            same   | 0.6                     | 0.6000000001             | -tolerance 1e-9
            differ | 1.700000000123E9        | 1.700000000124E9         |
            differ | 1.234567890123456E15    | 1.234567890123457E15     |
            differ | 1234567890123456789     | 1234567890123456788      | -tolerance 0.1
            differ | 0.6000000000000000000001| 0.6                      |
            differ | 007                     | 7                        |
            differ | 1.50                    | 1.5                      |
            differ | 1                       | 1.0                      |
            differ | v0.6                    | v0.6000000000000001      |
            differ | [0.6#a]                 | [0.6000000000000001#a]   |
            differ | 0.0                     | -0.0                     |
            differ | 0.0                     | 1.0E-300                 |
            differ | 0.6                     | -0.6000000000000001      |
            same   | NaN~Infinity            | NaN~Infinity             |
            differ | NaN                     | 0.0                      |
            differ | 0.6/0.6                 | 0.6000000000000001/0.7   |
            same   | 0.6~5.0/0.6000000000000001~1.0 | 0.6000000000000001~5.0/0.6~1.0 |
            same   | {(0.6,5.0),(0.6000000000000001,1.0)} | {(0.6000000000000001,5.0),(0.6,1.0)} |
            differ | a,b                     | a;b                      |
            same   | a,b                     | a;b                      | -delimiter , -delimiter ;
            differ | a;b,c                   | a;b;c                    | -delimiter , -delimiter ;
            differ | "a",b                   | a,b                      |
            same   | "a",b                   | a,b                      | -format csv
            differ | "",b                    | ,b                       | -format csv
            differ | a,b/,                   | a,b                      | -format csv
            differ | a, b                    | a,b                      | -format csv
            differ | "a,b"                   | a,b                      | -format csv
            differ | 1,"a/b"/2,"c/d"         | 1,"a/d"/2,"c/b"          | -format csv
            same   | "a,""b""\",c            | a,"b"~c                  | -format csv -format text
            same   | x~y/1~2                 | 1~2                      | -header old
            differ | x~y/1~2                 | y~x/1~2                  | -header both
            same   | {"a":[1,2],"b":0.6}     | {"b": 0.6000000000000001, "a": [2, 1]} |
            differ | {"a":1}                 | {"a":1,"b":null}         |
            differ | {"a":1}                 | {"b":1}                  |
            differ | {"a":1}                 | {"a":"1"}                |
            differ | {"a":""}                | {"a":null}               |
            differ | {"a":0.0}               | {"a":-0.0}               |
            differ | {"a":"0.6"}             | {"a":"0.6000000000000001"} |
            differ | {"a":0.60000000000000000001} | {"a":0.6}           |
            """)
    void linesGetTheirVerdict(String verdict, String older, String newer, String flags) throws IOException {
        write("old/part-0", older.replace('/', '\n').replace('~', '\t').replace('^', '\r') + "\n");
        write("new/part-0", newer.replace('/', '\n').replace('~', '\t').replace('^', '\r') + "\n");

        assertVerdict(verdict, flags == null ? diff() : diff(flags.split(" ")));
    }

    private void store(String rows, String schema, String location, String storer) throws IOException {
        write("in", rows);
        String script = "a = LOAD 'in' AS %s; rmf %s; STORE a INTO '%s' USING %s;";
        Run.in(folder, "-e", script.formatted(schema, location, location, storer))
                .succeeded();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PigStorage()",
                "PigStorage('|', '-schema')",
                "JsonStorage()",
                "AvroStorage()",
                "ParquetStorer()",
                "OrcStorage()",
                "BinStorage()",
                "Csv('-noheader')"
            })
    void eachFormatIsComparedWithItselfAndWithOthers(String storer) throws IOException {
        String rows = "é\t1\t1.0E10\t(1,x)\t{(1,0.5),(2,0.6)}\t[a#x,b#y]\nz\t\t\t\t\t\n";
        String alike = "z\t\t\t\t\t\né\t1\t1.0E10\t(1,x)\t{(2,0.6000000000000001),(1,0.5)}\t[b#y,a#x]\n";
        store(rows, TYPED, "old", storer);

        for (String other : List.of(storer, "AvroStorage()")) {
            String[] flags = storer.startsWith("Csv")
                    ? new String[] {"-format", "csv", "-format", other.equals(storer) ? "csv" : "avro"}
                    : new String[0];
            store(alike, TYPED, "new", other);
            assertVerdict("same", diff(flags));
            store(alike.replace("0.5", "0.51"), TYPED, "new", other);
            assertVerdict("differ", diff(flags));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ParquetStorer()           | 1     | (a:int)       | 1     | (a:long)      | The schemas differ
            PigStorage(',','-schema') | 1     | (a:int)       | 1     | (b:int)       | The schemas differ
            BinStorage()              | 1     | (a:int)       | 1     | (a:chararray) | > ('1')
            BinStorage()              | 1     | (a:int)       | 1     | (a:long)      | > ((long)1)
            BinStorage()              | 1     | (a:int)       | 1     | (a:int, b)    | > (1,null)
            AvroStorage()             | 0.6   | (a:chararray) | 0.6000000000000001 | (a:chararray) | < ('0.6')
            PigStorage(',','-schema') | 0.6   | (a:bigdecimal) | 0.6000000000000001 | (a:bigdecimal) | < 0.6
            PigStorage(',','-schema') | {(a),(b)} | (a:chararray) | {(b),(a)} | (a:chararray) | > {(b),(a)}
            """)
    void typesCountWhereTheyAreStored(
            String storer, String older, String oldSchema, String newer, String newSchema, String shown)
            throws IOException {
        store(older, oldSchema, "old", storer);
        store(newer, newSchema, "new", storer);

        Run run = diff();

        assertVerdict("differ", run);
        assertThat(run.out()).contains(shown);
    }

    @Test
    void nullDiffersFromEmptyText() throws IOException {
        write("in", "x\n");
        Run.in(folder, "-e", """
                a = LOAD 'in';
                b = FOREACH a GENERATE (chararray)null AS s; STORE b INTO 'old' USING ParquetStorer();
                c = FOREACH a GENERATE '' AS s; STORE c INTO 'new' USING OrcStorage();""").succeeded();

        assertThat(diff().out()).contains("< (null)\n", "> ('')\n");
    }

    @Test
    void partsHeadersCompressionAndHiddenFilesAreNoData() throws IOException {
        write("old/part-0", "name\na\nb\nc\n");
        write("old/_SUCCESS", "x");
        write("old/.part-0.crc", "x");
        write("new/part-0", "name\r\nc\r\n");
        write("new/part-1", "");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("new/part-2.gz")))) {
            out.write("name\nb\na".getBytes(StandardCharsets.UTF_8));
        }

        assertVerdict("same", diff("-header", "both", "-Dpig.split.bytes=3"));
        assertVerdict("differ", diff("-header", "both", "-strict", "parts"));
        assertThat(diff().out()).contains("1 row only in new:\n> name\n");
        write("new/part-1", "d\n");
        assertThat(diff("-header", "both").err()).contains("start with different lines");
    }

    @Test
    void theDelimiterIsFoundBesideALongBagAndCommas() throws IOException {
        write("old", "a, b|{" + SmallHeap.joined(5000, ",", item -> "(" + item + ",x)") + "}\n");
        write("new", "a, b|{" + SmallHeap.joined(5000, ",", item -> "(" + (4999 - item) + ",x)") + "}\n");

        assertVerdict("same", diff());
    }

    @Test
    void punctuationInTheFirstLineIsNotTakenForTheDelimiter() throws IOException {
        write("old", "x;y,0.6\nz,1\n");
        write("new", "z,1\nx;y,0.6000000000000001\n");
        assertVerdict("same", diff());

        write("old", "hello, world\n");
        store("hello, world\n", "(s:chararray)", "new", "ParquetStorer()");
        assertVerdict("same", diff());
    }

    @Test
    void anOutputMayBeOnAnotherFileSystem() throws IOException {
        write("old/part-0", "a\nb\n");
        write("new/part-0", "b\na\n");

        assertVerdict(
                "same",
                Run.in(
                        folder,
                        "-d",
                        "WARN",
                        "-Dfs.viewfs.mounttable.default.link./data=" + folder.toUri(),
                        "-diff",
                        "viewfs:///data/old",
                        "new"));
    }

    @Test
    void aRowsFolderIsData() throws IOException {
        write("old/day=1/part-0", "a\n");
        write("new/day=2/part-0", "a\n");

        assertThat(diff().out()).contains("< day=1/: a", "> day=2/: a");
    }

    @Test
    void emptyOutputsHaveNoRows() throws IOException {
        write("old/_SUCCESS", "");
        write("new/part-0", "");
        assertVerdict("same", diff());
        store("", "(a:int)", "new", "ParquetStorer()");
        assertVerdict("same", diff());
        store("1\n", "(a:int)", "new", "ParquetStorer()");
        assertVerdict("differ", diff());
    }

    @Test
    void theReportCountsAllAndShowsTheFirst() throws IOException {
        write("old", "a\u001B\na\u001B\n" + SmallHeap.joined(12, "\n", row -> "r" + (10 + row)) + "\nboth\n");
        write("new", "both\n");

        assertThat(diff().out())
                .startsWith("old: 15 rows of text in 1 part\nnew: 1 row of text in 1 part\n14 rows only in old:\n")
                .contains("< a\\u001b  (2 times)\n< r10\n", "< r18\n< and 3 more\n");
        assertThat(diff("-strict", "rows").out()).contains("< row 3: r10\n", "> row 1: both\n");
    }

    @Test
    void aNameIsNeverAPatternOrPigLatin() throws IOException {
        String name = "it's $x,{a}[1]*;";
        write(name + "/part-0", "a\n");
        write("new/part-0", "a\n");

        assertVerdict("same", Run.in(folder, "-d", "WARN", "-diff", name, "file://" + folder + "/new/part-*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            old absent                | absent
            old                       | needs two outputs
            old new -strict bag       | did you mean 'bags'
            old new -tolerance 2      | fraction below 1
            old new -format parquet   | Parquet
            old new -format json      | one object on each line
            old new -format csv       | never closed
            old new -delimiter ab     | one character
            old new -nonsense         | unknown flag
            old cut.gz                | cut.gz
            """)
    void troubleExitsWithTwo(String arguments, String message) throws IOException {
        write("old", "\"a\n");
        write("new", "\"a\n");
        write("cut.gz", "not compressed");

        Run run = Run.in(folder, ("-diff " + arguments).split(" "));

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).doesNotContain("internal error");
    }

    /** Rows of nothing but doubles all have one shape, so only their positions bring partners together. */
    @Test
    void noiseIsIgnoredAndEachChangeIsFound() throws IOException {
        Random random = new Random(1);
        List<String> older = new ArrayList<>();
        List<String> newer = new ArrayList<>();
        for (int row = 0; row < 20_000; row++) {
            double[] values = {1e12 + .5, random.nextInt(3) + .1, random.nextGaussian(), random.nextDouble() * 1e-9};
            older.add("%s\t%s\t{(%s),(%s)}".formatted(values[0], values[1], values[2], values[3]));
            Arrays.setAll(values, i -> values[i] + (random.nextInt(7) - 3) * Math.ulp(values[i]));
            values[row / 1000 % 4] *= row % 1000 == 0 ? 1 + 1e-10 : 1;
            newer.add("%s\t%s\t{(%s),(%s)}".formatted(values[0], values[1], values[3], values[2]));
        }
        Collections.shuffle(newer, random);
        Files.write(folder.resolve("old"), older);
        Files.write(folder.resolve("new"), newer);

        assertThat(diff().out()).contains("\n20 rows only in old:", "\n20 rows only in new:");
    }

    /** A small version of {@code scripts/large-diff}. */
    @Test
    void oneChangeIsFoundInMoreRowsThanTheHeapHolds() throws IOException {
        int rows = 300_000;
        String padding = "x".repeat(100);
        SmallHeap heap = new SmallHeap(folder, 48);
        heap.write("old", rows, row -> row + padding + "\t1.25");
        heap.write("new", rows, row -> row * 7919L % rows + padding + (row == 1 ? "\t1.26" : "\t1.25"));

        Run run = Run.asProcess(
                folder, List.of("-Xmx48m", "-XX:TieredStopAtLevel=1"), List.of("-d", "WARN", "-diff", "old", "new"));

        assertVerdict("differ", run);
        assertThat(run.out()).contains("1 row only in old:\n< 7919x", "1 row only in new:\n> 7919x");
    }
}
