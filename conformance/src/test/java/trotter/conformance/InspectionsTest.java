package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.vector.BatchBuilder;
import trotter.language.parser.Syntax;
import trotter.language.value.Tuple;
import trotter.session.inspect.TextTable;

/** EXPLAIN's options, ILLUSTRATE and SHOW. */
class InspectionsTest {
    private static final String NUMBERS = "a = LOAD 'numbers' AS (n:int, text:chararray);\n";

    @TempDir
    Path folder;

    private String out(String script) throws IOException {
        return Run.ofScript(folder, script, List.of()).succeeded().out();
    }

    private void numbers(String file, IntStream numbers) throws IOException {
        Files.write(folder.resolve(file), numbers.mapToObj(n -> n + "\tt" + n).toList());
    }

    /** The rows that ILLUSTRATE shows for an alias, with single spaces between their fields. */
    private static List<String> rowsOf(String alias, String illustration) {
        return illustration
                .lines()
                .dropWhile(line -> !line.matches("line \\d+: " + alias + " = .*"))
                .skip(4)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }

    @Test
    void usersTextStaysTextInDotAndXml() throws Exception {
        String script = "a = LOAD 'in' AS (t:chararray); b = FILTER a BY t == '\"];x[<b>&lt;\\\\N\\u001b';\n";
        assertThat(out(script + "EXPLAIN -dot b"))
                .contains("t == '\\\"];x[<b>&amp;lt;\\\\\\\\N\\\\u001b'\\l\"];\n  step1 -> step2;\n");
        assertThat(out(script + "EXPLAIN -xml -out . b")).isEmpty();
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("plan.xml").toFile())
                        .getElementsByTagName("work")
                        .item(1)
                        .getTextContent())
                .isEqualTo("FILTER #1 BY t == '\"];x[<b>&lt;\\\\N\\u001b'");
    }

    @Test
    void explainingAScriptRunsNoneOfIt() throws IOException {
        Files.writeString(
                folder.resolve("other.pig"),
                "set my.key other\nsh touch ran\n" + NUMBERS + "STORE a INTO '$OUT';\ncd elsewhere\n");
        assertThat(out("EXPLAIN -brief -script other.pig -param OUT=stored -out plan\nset my.key\ncat plan"))
                .isEqualTo("""
            my.key is not defined
            step  line  alias  work
            #1    3     a      LOAD 'numbers'
            #2    4     a      STORE #1 INTO 'stored'
            """);
        assertThat(folder.resolve("ran")).doesNotExist();
        assertThat(folder.resolve("stored")).doesNotExist();
    }

    @Test
    void illustrateShowsARowThatPassesAndOneThatDoesNot() throws IOException {
        numbers("numbers", IntStream.range(0, 5000));
        String text = out(NUMBERS + "b = FILTER a BY n % 1000 == 999;\nILLUSTRATE b");
        assertThat(rowsOf("a", text)).containsExactly("0 t0", "999 t999", "1999 t1999");
        assertThat(rowsOf("b", text)).containsExactly("999 t999", "1999 t1999");
    }

    @Test
    void illustrateLooksPastItsSampleForRareRowsAndTheirPartners() throws IOException {
        numbers("numbers", IntStream.range(0, 100_000));
        numbers("others", IntStream.range(0, 100_000));
        String text = out(NUMBERS + """
            doubled = FOREACH a GENERATE n, 2 * n AS twice;
            rare = FILTER doubled BY twice == 199998;
            others = LOAD 'others' AS (m:int, text:chararray);
            joined = JOIN rare BY n, others BY m;
            ILLUSTRATE joined
            """);
        assertThat(rowsOf("joined", text)).containsExactly("99999 199998 99999 t99999");
    }

    @Test
    void illustrateFollowsGroupsAndScalars() throws IOException {
        numbers("numbers", IntStream.range(1, 50));
        String text = out(NUMBERS + """
            whole = GROUP a ALL;
            total = FOREACH whole GENERATE SUM(a.n) AS n;
            shares = FOREACH a GENERATE n, total.n AS total;
            none = FILTER shares BY $0 < 0;
            ILLUSTRATE none
            """);
        assertThat(rowsOf("shares", text)).containsExactly("1 3", "2 3");
        assertThat(rowsOf("none", text)).containsExactly("no rows");
    }

    @Test
    void illustrateFollowsRowsThroughACommand() throws IOException {
        numbers("numbers", IntStream.range(1, 4));
        assertThat(rowsOf("b", out(NUMBERS + "b = STREAM a THROUGH `tr t u`;\nILLUSTRATE b")))
                .containsExactly("1 u1", "2 u2");
    }

    @Test
    void showAlignsWideTextAndSpellsOutControlCharacters() throws IOException {
        Files.writeString(folder.resolve("numbers"), "1\t日本\n\t\033[2J\n100\tnull\n");
        assertThat(out(NUMBERS + "b = FOREACH a GENERATE text, n;\nSHOW b")).isEqualTo("""
            text          n
            chararray   int
            ---------  ----
            日本          1
            \\u001b[2J  null
            'null'      100
            3 rows
            """);
    }

    @Test
    void showStopsAtTwentyRows() throws IOException {
        numbers("numbers", IntStream.range(0, 21));
        assertThat(out(NUMBERS + "SHOW a")).endsWith(" 19  t19\nthe first 20 rows; DUMP prints all\n");
    }

    @Test
    void aTableIsFittedToItsWidth() {
        TextTable table = new TextTable(Syntax.schema("n:long, text:chararray, last:chararray"), 1);
        table.add(BatchBuilder.of(List.of(Tuple.of(123456789012L, "x".repeat(50), "end"))));
        assertThat(table.render(40)).endsWith("123456789012  xxxxxxxxxxxxxx…  end\n");
        assertThat(table.render(26)).endsWith("123456789012  xxxxxxxxxxx…\nnot shown: last\n");
        assertThat(table.renderWhole(80)).isEqualTo(table.render(0));
        assertThat(table.renderWhole(40))
                .isEqualTo("n     long       123456789012\ntext  chararray  " + "x".repeat(50)
                        + "\nlast  chararray  end\n\n");
    }
}
