package trotter.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.catalog.FunctionSpec;
import trotter.language.type.Schema;

/** Files as people save them give the right rows, or a message that names the cause. */
class ChecksTest {
    private static final FunctionSpec COMMAS = using("PigStorage", ",");
    private static final FunctionSpec HEADER = using("PigStorage", ",", "-header");
    private static final String AS = "name:chararray, price:double";

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void setUp() {
        folder = new Folder(root).splitting(16);
    }

    private String warnings(String content, FunctionSpec loader) {
        folder.write("in", content).dump("in", loader, AS);
        return folder.warnings();
    }

    private String error(String content, FunctionSpec loader, String declared) {
        return failure(() -> folder.write("in", content).dump("in", loader, declared));
    }

    @Test
    void cleanFilesGiveNoWarning() {
        assertThat(warnings("ada,1.5\nbo\n,2\n5\" nail,3,extra\n", COMMAS)).isEmpty();
        assertThat(warnings("bo,1\nada\n\"c,y\",2\n", using("CSVLoader"))).isEmpty();
    }

    @Test
    void unreadableValuesAreCountedAndLocatedFromAnySplit() {
        assertThat(warnings("a,1\r\n".repeat(50) + "b,n/a\nc,?\n", COMMAS)).contains("2x", "in:51: 'n/a'", "'price'");
        assertThat(warnings("a;1,5\n", using("PigStorage", ";"))).contains("decimal comma");
    }

    @Test
    void otherDelimitersAreNamed() {
        assertThat(error("a;1\n\nb;2\n", COMMAS, AS)).contains("PigStorage(';')", "pig.checks.delimiter");
        assertThat(error("\"a;b\";1\nb;2\n", COMMAS, AS)).contains("CSVExcelStorage(';')");
        assertThat(error("name;price\na;1\n", HEADER, "")).contains("PigStorage(';', '-header')");
        assertThat(error("name;price\na;1,5\n", HEADER, "")).contains("PigStorage(';', '-header')");
        assertThat(warnings("a;1,5\nb;2\n", COMMAS)).contains("PigStorage(';')");
        assertThat(warnings("a;1,5\nb;2,5\n", COMMAS)).contains("PigStorage(';')");
        assertThat(warnings("a 1\nb 2\n", COMMAS)).contains("PigStorage(' ')");
    }

    @Test
    void titlesHeadersBlankLinesAndQuotesArePointedOut() {
        assertThat(warnings("Item,Cost\na,1\n", COMMAS)).contains("'-header'").doesNotContain("cannot be read");
        assertThat(warnings("Prices,\n,\nname,price\na,1\n", COMMAS)).contains("title", "2 lines");
        assertThat(error("Prices\nname,price\na,1\n", HEADER, "")).contains("title");
        assertThat(warnings("a,1\n\n,\nb,2\n", COMMAS)).contains("2x a blank line", "in:2");
        assertThat(error("a,1\n".repeat(3000) + "\"b, c\",2\n", COMMAS, AS))
                .contains("in:3001", "CSVExcelStorage(',')");
    }

    @Test
    void spreadsheetHabitsArePointedOut() {
        assertThat(warnings("a,1\n  \nb,2\n", COMMAS)).contains("blank line", "in:2");
        assertThat(warnings("a,1\n\"b\nc,2\n", COMMAS)).contains("in:2", "YES_MULTILINE");
        assertThat(error("Price,Name\n1,a\n", HEADER, AS)).contains("'name' is field 1", "column 2");
        assertThat(error(
                        "Price,Name\n1,2\n",
                        using("CSVExcelStorage", ",", "NO_MULTILINE", "UNIX", "SKIP_INPUT_HEADER"),
                        AS))
                .contains("by position");
        folder.write("in", "2024\n45356\n").dump("in", COMMAS, "day:datetime");
        assertThat(folder.warnings()).contains("1x", "in:2", "'45356'", "read as a year");
        assertThat(folder.write("in", "{\"price\":NaN,\"name\":\"a\"}").dump("in", using("JsonLoader"), AS))
                .containsExactly("(a,NaN)");
    }

    @Test
    void quotesThatDoNotCloseAreNamed() {
        assertThat(error("a,1\n\"b\nc\",2\n", using("CSVLoader"), AS)).contains("in:2", "YES_MULTILINE");
        assertThat(error("a,1\n5\" nail,2\n6\" nail,3\n", using("CSVExcelStorage", ",", "YES_MULTILINE"), AS))
                .contains("in:2", "lone quote");
        assertThat(error("a,1\n\"b,2\n", using("CSVExcelStorage", ",", "YES_MULTILINE"), AS))
                .contains("in:2", "never closed");
        assertThat(error("5\" nail,2\n", using("CSVLoader"), AS)).contains("lone quote", "'name'");
        assertThat(warnings("nail,2,5\"\n", using("CSVLoader"))).contains("lone quote");
    }

    @Test
    void aHeaderNamesTheFieldsAndMustAgreeAcrossFiles() {
        folder.write("in/a", "\uFEFFUnit price (€),año,2024,,año\r\n1,2,3,4,5\r\n")
                .write("in/b", "")
                .write("in/c", "unit price (€),año\n6,7\n");
        assertThat(folder.describe("in", HEADER, Schema.UNKNOWN).toString())
                .isEqualTo("{Unit_price: long,ano: long,field_2024: long,long,ano_4: long}");
        assertThat(folder.dump("in", HEADER, "")).containsExactly("(1,2,3,4,5)", "(6,7,,,)");
        folder.write("in/d", "año,price\n8,9\n");
        assertThat(failure(() -> folder.dump("in", HEADER, ""))).contains("in/d:1", "'in/a'");
    }

    @Test
    void encodingsAreDeclaredNeverGuessed() {
        folder.write("in", "a\u00FE1\nMü\u00FE2\n".getBytes(StandardCharsets.ISO_8859_1));
        FunctionSpec thorn = using("PigStorage", "\u00FE");
        assertThat(failure(() -> folder.dump("in", thorn, AS))).contains("in:2: 'M\\xfc'", "-encoding windows-1252");
        assertThat(folder.set("pig.text.encoding", "windows-1252").dump("in", thorn, AS))
                .containsExactly("(a,1.0)", "(Mü,2.0)");
        assertThat(failure(() -> folder.set("pig.text.encoding", "US-ASCII").dump("in", COMMAS, AS)))
                .contains("not valid US-ASCII");
        String emoji = "a" + "😀".repeat(9000);
        folder.write("in", (emoji + ",1\n").getBytes(StandardCharsets.UTF_16));
        assertThat(folder.set("pig.text.encoding", "UTF-16").dump("in", COMMAS, AS))
                .containsExactly("(" + emoji + ",1.0)");
        assertThat(failure(() -> folder.set("pig.text.encoding", "UTF-8").dump("in", COMMAS, "")))
                .contains("'-encoding UTF-16'");
    }

    @Test
    void hadoopsOwnFormatsAreNotReadAsText() {
        Map.of("\u0089LZO\0\r\n\32", "lzop", "SEQ\6\31org.", "SequenceFileLoader")
                .forEach((start, fix) -> {
                    folder.write("in", start.getBytes(StandardCharsets.ISO_8859_1));
                    assertThat(failure(() -> folder.dump("in", COMMAS, ""))).contains(fix);
                });
    }
}
