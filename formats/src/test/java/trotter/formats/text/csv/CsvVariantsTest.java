package trotter.formats.text.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.setting.Settings;
import trotter.language.type.Schema;

/** A table as people and their tools save it gives the clean file's result, or a message that names the cause. */
class CsvVariantsTest {
    private static final String CLEAN = """
            id,name,price,paid,day,at
            1,Ann Doe,1234.5,true,2024-01-31,2024-03-05T10:00:00Z
            2,,-7.25,false,2024-02-03,2024-07-05T11:30:00Z
            3,Cy,3,true,2024-12-25,2024-11-05T23:00:00Z
            """;
    private static final String SEMICOLONS = CLEAN.replace(',', ';');
    private static final String DECIMAL_COMMAS = SEMICOLONS.replace('.', ',');
    private static final String RESULT = """
            {id: long,name: chararray,price: double,paid: boolean,day: datetime,at: datetime}
            (1,Ann Doe,1234.5,true,2024-01-31T00:00:00.000Z,2024-03-05T10:00:00.000Z)
            (2,,-7.25,false,2024-02-03T00:00:00.000Z,2024-07-05T11:30:00.000Z)
            (3,Cy,3.0,true,2024-12-25T00:00:00.000Z,2024-11-05T23:00:00.000Z)""";

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void start() {
        folder = new Folder(root).set("pig.datetime.default.tz", "UTC");
    }

    /** The schema, the rows and any warnings. */
    private String load(String location, String options) {
        Schema schema = folder.describe(location, using("Csv", options), Schema.UNKNOWN);
        String doubts = folder
                .connectors()
                .source(using("Csv", options), folder.at(location), Settings.DEFAULTS)
                .describe(Schema.UNKNOWN)
                .warnings()
                .stream()
                .map(Folder::text)
                .collect(Collectors.joining("\n"));
        String rows = String.join("\n", folder.dump(location, using("Csv", options), ""));
        return (schema + "\n" + rows + "\n" + doubts + folder.warnings()).strip();
    }

    private String read(String text, String options) {
        folder.write("in", text);
        return load("in", options);
    }

    private String failure(String text, String options) {
        return Folder.failure(() -> read(text, options));
    }

    private static String dates(String replacement) {
        return CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d),", replacement + ",");
    }

    @Test
    void variantsGiveTheCleanResult() {
        List<String> variants = List.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.replaceFirst("\n", "\r\n"),
                CLEAN.strip(),
                CLEAN + "\n\n,,,,,\n, , , , ,\n",
                CLEAN.replace("\n2", "\n   \n\n2"),
                SEMICOLONS,
                DECIMAL_COMMAS,
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replaceAll("(?m)(?<=^|,)([^,\n]*)(?=,|\n)", "\"$1\""),
                CLEAN.replace(",", ", ").replace("Cy", "\"Cy\" "),
                CLEAN.replace(",", " ,"),
                CLEAN.replace("\n", ",\n"),
                "sep=;\n" + DECIMAL_COMMAS,
                "Sales in March\n" + CLEAN,
                "Sales in March,,,,,\n,,,,,\n" + CLEAN,
                "Sales, March\n\n" + DECIMAL_COMMAS,
                "Sales; \"March\nExported,2024-04-01\n\n" + CLEAN,
                "Source,Till,,,,\n,,,,,\n" + CLEAN,
                "# Exported: 2024-04-01\n# one, two, three, four, five, six\n#\n" + CLEAN,
                "#" + CLEAN,
                CLEAN.replace("true", "TRUE").replace("false", "False"),
                CLEAN.replace("1234.5", "1.2345E+03").replace("-7.25", "-7.25e0"),
                CLEAN.replace("T1", " 1").replace("Z", "+00"),
                CLEAN.replace("Z", " UTC"),
                CLEAN.replace("10:00:00Z", "15:30:00+05:30").replace("11:30:00Z", "07:30:00-0400"),
                dates("$3/$2/$1"),
                dates("$2/$3/$1").replace(",0", ","),
                dates("$3.$2.$1"),
                dates("$1/$2/$3"),
                dates("$3 <$2> $1")
                        .replace("<01>", "Jan")
                        .replace("<02>", "Feb")
                        .replace("<12>", "Dec"));
        for (String variant : variants) {
            assertThat(read(variant, "")).as(variant).isEqualTo(RESULT);
            assertThat(folder.load("in", using("Csv"), Schema.UNKNOWN).get(1).fields()[1])
                    .isNull();
        }
    }

    @Test
    void anOptionThatAMessageNamesGivesTheCleanResult() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put(CLEAN.replace("1234.5", "\"1,234.5\""), "-decimal .");
        options.put(DECIMAL_COMMAS.replace("1234", "1.234"), "-decimal ,");
        options.put(DECIMAL_COMMAS.replace("1234", "1\u00A0234"), "-decimal ,");
        options.put(dates("$3/$2/24"), "-dateformat dd/MM/yy");
        options.forEach((text, option) -> {
            assertThat(read(text, "")).contains("is read as text", "in:2", "'" + option);
            assertThat(read(text, option)).isEqualTo(RESULT);
        });
        String groups = "Who,,What,,,\n" + CLEAN;
        assertThat(failure(groups, "")).contains("could be the header", "-skip 1");
        assertThat(read(groups, "-skip 1")).isEqualTo(RESULT);
        assertThat(failure(CLEAN.replace("Cy", "\"C\\\"y\\\\\""), "")).contains("in:4", "-escape \\\\");
        assertThat(read(CLEAN.replace("Cy", "\"C\\\"y\\\\\""), "-escape \\")).isEqualTo(RESULT.replace("Cy", "C\"y\\"));
        for (String encoding : List.of("UTF-16", "windows-1252")) {
            folder.write("in", CLEAN.replace("Cy", "Zoë").getBytes(Charset.forName(encoding)));
            assertThat(Folder.failure(() -> load("in", ""))).contains("-encoding " + encoding);
            assertThat(load("in", "-encoding " + encoding)).isEqualTo(RESULT.replace("Cy", "Zoë"));
        }
    }

    @Test
    void numbersInOtherFormsStayTextWithAWarning() {
        for (String price : List.of("n/a", "#DIV/0!", "about 7", "\u22127.25", "(7.25)", "7.25-", "$7", "７", "7 kg")) {
            assertThat(read(CLEAN.replace("-7.25", price), ""))
                    .contains("price: chararray", "(2,," + price + ",", "'price' is read as text", "in:3: '" + price);
        }
        assertThat(read("a;b\n1,5;1.234\n2;7\n", "")).contains("{a: double,b: chararray}", "-decimal ,");
        assertThat(read(dates("45322"), "")).contains("'day' is read as numbers", "spreadsheet", "in:2");
        assertThat(read(CLEAN + CLEAN, "")).contains("the header is repeated", "in:5");
        assertThat(read("x\n1.5\n1000000000000000001\n", "")).contains("chararray", "more digits than a double");
        assertThat(read("day\n03/04/2024\n", "")).contains("chararray", "-dateformat dd/MM/yyyy", "MM/dd/yyyy");
        assertThat(read("name,n\nAnn,1\nBo,2\nTotal,3\n", "")).contains("looks like totals", "in:4");
    }

    @Test
    void codesStayTextWithoutAWarning() {
        assertThat(read(
                        "zip,id,phone,code,version\n01234,12345678901234567890,+4712345678,1e5,1.2.3\n5,6,7,A,1.10.0\n",
                        ""))
                .isEqualTo("""
                        {zip: chararray,id: chararray,phone: chararray,code: chararray,version: chararray}
                        (01234,12345678901234567890,+4712345678,1e5,1.2.3)
                        (5,6,7,A,1.10.0)""");
    }

    @Test
    void damagedOrAmbiguousLayoutsStop() {
        assertThat(failure("```csv\n" + CLEAN + "```\n", "")).contains("without the delimiter", "in:6");
        assertThat(failure(CLEAN.replace("1234.5", "1234,5"), "")).contains("7 fields", "in:2");
        assertThat(failure("name,score\nAnn,12,5\nBo,7,25\n", "")).contains("3 fields", "in:2");
        assertThat(failure(CLEAN.substring(0, CLEAN.length() - 35), "")).contains("cut short", "in:4");
        assertThat(failure(CLEAN.replace("Cy", "\"Cy"), "")).contains("never closed", "in:4");
        assertThat(failure(CLEAN.replace("Cy", "\"Cy\" Young"), "")).contains("after its closing quote", "in:4");
        assertThat(failure(CLEAN.substring(CLEAN.indexOf('\n') + 1), "")).contains("-noheader", "-skip 0");
        assertThat(failure("a,b;c\nd,e;f\n", "")).contains("-delimiter ,", "-delimiter ;");
        assertThat(failure("tags\nred;blue\ngreen;grey\n", "")).contains("-skip 0", "-skip 1", "one column");
        assertThat(failure("note\nshort\nred, blue, grey\n", "")).contains("one column");
        assertThat(failure("price\n12,5\n7,25\n", "")).contains("header");
        assertThat(read("a,b,c\n1,2\n3,4,5\n", "")).contains("(1,2,)", "fewer fields", "in:2");
    }

    @Test
    void aTitleAsWideAsTheTableIsNotTakenForItsHeader() {
        Map<String, String> skips = Map.of(
                "Sales report, Q1\n\nname,n\nAnn,1\nBo,2\n", "-skip 2",
                "Account,X-1\nOwner,Jo\n,\nname,n\nAnn,1\nBo,2\n", "-skip 3",
                "Sales, by shop, in euros\nname,n,m\nAnn,1,2\nBo,2,3\n", "-skip 1");
        skips.forEach((text, skip) -> {
            assertThat(failure(text, "")).contains("could be the header", skip);
            assertThat(read(text, skip)).startsWith("{name: chararray,n: long");
        });
        assertThat(read("Sales, Q1\nname,n\nAnn,1\nBo,2\n", "")).contains("in:2", "if that line is the header");
        assertThat(read("name,n,m\nAnn,absent,absent\nBo,2,3\n", "")).contains("(Ann,absent,absent)");
        assertThat(read("room,seat\nA1,B2\n1,2\n3,4\nC3,D4\n5,6\n", "")).contains("(A1,B2)");
        assertThat(read("name,n\n\nAnn,absent\n\nBo,2\n", "")).contains("(Ann,absent)");
    }

    @Test
    void aFileWithNoKnownColumnStopsEvenACount() {
        folder.write("all/1", "name,city\nAnn,Oslo\n").write("all/2", "Bo,Rome\nCy,Bern\n");
        assertThat(Folder.failure(() -> load("all", ""))).contains("none of the first file's columns", "2:1");
    }

    @Test
    void aStoredRowOfNullsIsKeptAmongQuotedNumbers() {
        assertThat(read("a,b\n\"1,5\",\"2,5\"\n,\"\"\n\"\",\"\"\n", "-decimal ,"))
                .endsWith("(1.5,2.5)\n(,)");
    }

    @Test
    void headersOfOtherTools() {
        assertThat(read(",Unit price (€),order,a,a,año,名前\n0,1,2,3,4,5,6\n", ""))
                .startsWith("{long,Unit_price: long,order_: long,a: long,a_4: long,año: long,名前: long}");
        assertThat(read("\"x\",\"y\"\n\"r1\",1,\"NA\"\n\"r2\",NA,NA\n", "-null NA"))
                .isEqualTo("{chararray,x: long,y: chararray}\n(r1,1,NA)\n(r2,,)");
        assertThat(read("Population\ncountry,2020,2021\nNO,5,6\n", "")).contains("field_2020: long", "(NO,5,6)");
        assertThat(read("Цена 2023;价格（元）;2023年;कीमत;Gro\u0308ße;\u2764\uFE0F;\uD842\uDFB7田\n1;2;3;4;5;6;7\n", ""))
                .startsWith(
                        "{Цена_2023: long,价格_元: long,field_2023年: long,कीमत: long,Größe: long,long,\uD842\uDFB7田: long}");
        assertThat(read("size,item\n5\" disk,\"a \"\"b\"\"\"\n", "")).endsWith("(5\" disk,a \"b\")");
        assertThat(read("1;x\n2;y\n", "-noheader -types $0:double")).isEqualTo("{double,chararray}\n(1.0,x)\n(2.0,y)");
        assertThat(read("a,b\n x ,t\n", "-keepspaces -types b:boolean")).endsWith("( x ,true)");
    }

    @Test
    void aLaterValueThatDoesNotFitStops() {
        String start = "n,x,day\n" + "1,0.5,2024-01-31\n".repeat(90_000);
        Map<String, String> fixes = Map.of(
                "2.5,1,",
                "-types n:double",
                "007,1,",
                "-types n:chararray",
                "12L,1,",
                "-types n:chararray",
                "NA,1,",
                "-null NA",
                "1,9007199254740993,",
                "-types x:",
                "1,1,2024-01-31 10:00",
                "-types day:datetime",
                "1,1,2024",
                "-types day:chararray");
        fixes.forEach((row, fix) -> assertThat(failure(start + row + "\n", "")).contains("in:90002", fix));
    }

    @Test
    void typesComeFromTheFirstFilesThatHaveRows() {
        for (int part = 10; part < 60; part++) {
            folder.write("parts/" + part, part < 59 ? "n\n" : "n\n7\n");
        }
        assertThat(load("parts", "")).isEqualTo("{n: long}\n(7)");
    }

    @Test
    void filesAreMatchedByTheirHeaders() {
        folder.write("all/1", "Name,a,A\nAnn,1,2\n")
                .write("all/2", "Title\n\nA;name ;a\n4;Bo;3,5\n")
                .write("all/3", "");
        assertThat(load("all", "")).isEqualTo("{Name: chararray,a: double,A: long}\n(Ann,1.0,2)\n(Bo,3.5,4)");
        folder.write("all/4", "Name,a,A,more\nCy,5,6,x\n");
        assertThat(load("all", "")).contains("(Ann,1.0,2,)", "(Cy,5.0,6,x)", "no column 'more'");
        folder.write("all/5", "who,a,A\nDi,7,8\n");
        assertThat(Folder.failure(() -> load("all", ""))).contains("no column 'Name', but has 'who'", "5:1");
    }
}
