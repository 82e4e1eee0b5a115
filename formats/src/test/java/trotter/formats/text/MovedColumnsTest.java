package trotter.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.RequiredColumns;
import trotter.language.value.Tuple;

/** A LOAD stops if a field that is read would come from the wrong column, and only then. */
class MovedColumnsTest {
    private static final FunctionSpec COMMAS = using("PigStorage", ",");
    private static final FunctionSpec HEADER = using("PigStorage", ",", "-header");
    private static final FunctionSpec CSV = using("CSVExcelStorage");
    private static final FunctionSpec MULTILINE = using("CSVExcelStorage", ",", "YES_MULTILINE");
    private static final FunctionSpec CSV_HEADER =
            using("CSVExcelStorage", ",", "NO_MULTILINE", "UNIX", "SKIP_INPUT_HEADER");
    private static final String AS = "id:int, name:chararray, city:chararray";
    private static final String TEXT = "a:chararray, b:chararray, c:chararray";
    private static final String NAMES = "id,name,city\n";
    private static final String ROWS = "1,Ann,Oslo\n".repeat(2000);

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void setUp() {
        folder = new Folder(root).splitting(5000);
    }

    private List<String> rows(String content, FunctionSpec loader, String declared) {
        return folder.write("in", content).dump("in", loader, declared);
    }

    private String error(String content, FunctionSpec loader, String declared) {
        return failure(() -> rows(content, loader, declared));
    }

    private void reading(Integer... fields) {
        folder.needing(RequiredColumns.NO_FIELDS.including(List.of(fields)));
    }

    @Test
    void aWideRowStopsInAnySplit() {
        String wide = NAMES + ROWS + "2,Bo, Jr.,Lima\n";
        assertThat(error(wide, HEADER, "")).contains("in:2002", "4 fields");
        assertThat(error(wide, HEADER, "id, name")).contains("in:2002");
        assertThat(error(wide, CSV_HEADER, AS)).contains("in:2002");
        assertThat(error(wide, CSV_HEADER, "")).contains("in:2002");
        assertThat(rows(wide, COMMAS, AS)).hasSize(2002);
        reading(0);
        assertThat(rows(wide, HEADER, "")).hasSize(2001);
    }

    @Test
    void emptyFieldsAtTheEndMoveNothing() {
        assertThat(rows(NAMES + "1,Ann,Oslo,\n2,Bo,Lima,,\n3\n", HEADER, ""))
                .containsExactly("(1,Ann,Oslo)", "(2,Bo,Lima)", "(3,,)");
    }

    @Test
    void aShortHeaderMovesEvenTheFirstFieldUnlessAllAreDeclared() {
        String labelled = "name,city\n1,Ann,Oslo\n2,Bo,Lima\n";
        assertThat(rows(labelled, HEADER, AS)).containsExactly("(1,Ann,Oslo)", "(2,Bo,Lima)");
        assertThat(rows(labelled, CSV_HEADER, AS)).containsExactly("(1,Ann,Oslo)", "(2,Bo,Lima)");
        reading(0);
        assertThat(error(labelled, HEADER, "")).contains("in:2", "with AS");
    }

    @Test
    void aQuotedDelimiterMovesTheFieldsAfterIt() {
        String quoted = ROWS + "2,Bo,\"Lima, Peru\"\n3, \"Cy, Jr.\",Rome\n";
        assertThat(error(quoted, COMMAS, AS)).contains("in:2002", "'city'");
        assertThat(error(quoted, COMMAS, "")).contains("in:2001", "'$3'");
        assertThat(error("1,\"Bo, Jr.\",Lima,x\n", COMMAS, AS)).contains("in:1");
        assertThat(error("1,\"Bo, Jr.\",Lima\n2,Cy,Rome\n", COMMAS, "")).contains("in:1");
        reading(0, 1);
        assertThat(rows(quoted, COMMAS, AS)).hasSize(2002);
        assertThat(rows(NAMES + quoted, HEADER, "")).hasSize(2002);
    }

    @Test
    void aQuotedLineEndMovesEveryField() {
        reading(0);
        assertThat(error(ROWS + "2,\"Bo\nJr.\",Lima\n", COMMAS, AS)).contains("in:2001", "YES_MULTILINE");
        assertThat(error("2,Bo,\"Lima\nPeru\"\n", COMMAS, AS)).contains("in:1", "YES_MULTILINE");
    }

    @Test
    void quotesThatAreDataMoveNothing() {
        assertThat(rows("1,\"a,b\"\n2,5\" nail,6\",x\n3,\"open,Oslo,x\n", COMMAS, AS))
                .hasSize(3);
        assertThat(rows("h - \"GET /a HTTP/1.0\" 200 \"A B\"\n", using("PigStorage", " "), "h, u, verb, path, v"))
                .containsExactly("(h,-,\"GET,/a,HTTP/1.0\")");
    }

    @Test
    void backslashesThatEscapeQuotesStop() {
        for (String value :
                List.of("\"12\\\" pipe\"", "\"12\\\"\"", "\"\\\"a, b\\\"\"", "\"say \\\"hi\\\"\"", "12\\\" pipe")) {
            for (FunctionSpec loader : List.of(CSV, MULTILINE, using("CSVLoader"))) {
                assertThat(error(ROWS + "2," + value + ",Lima\n" + ROWS, loader, AS))
                        .as(value)
                        .contains("in:2001", "backslash");
            }
        }
        reading(0, 2);
        assertThat(rows("2,\"say \\\"hi\\\"\",Lima\n", CSV, AS)).containsExactly("(2,,Lima)");
    }

    @Test
    void backslashesThatAreDataDoNot() {
        assertThat(rows("1,\"C:\\dir\\\",\"x\\\"\"y\"\n2,a\"b\"c,d\n", MULTILINE, AS))
                .containsExactly("(1,C:\\dir\\,x\\\"y)", "(2,abc,d)");
    }

    @Test
    void aTitleIsNotSkippedInPlaceOfTheHeader() {
        for (String title : List.of("Members\n", "sep=,\n", "Members,,\n,,\n", "\n")) {
            for (String declared : List.of(AS, TEXT, "")) {
                for (FunctionSpec loader : List.of(HEADER, CSV_HEADER)) {
                    assertThat(error(title + NAMES + "1,Ann,Oslo\nTotal: 1\n", loader, declared))
                            .contains("in:1", "title");
                }
            }
        }
        assertThat(error("Members, March\n" + NAMES + ROWS, CSV_HEADER, AS)).contains("in:1", "title");
    }

    @Test
    void aTitleIsFoundAboveColumnsOfYearsOrWhenItIsAsWideAsTheHeader() {
        String years = "country,code,2020,2021\nAruba,ABW,1,2\n";
        for (String title : List.of("Population\n", "\"Source\",\"Census\",\n\n\"Updated\",\"2024-01-01\",\n\n")) {
            assertThat(error(title + years, CSV_HEADER, "name, code, a:int, b:int"))
                    .contains("in:1", "title");
        }
        assertThat(error("# Members, March, by city\n" + NAMES + ROWS, CSV_HEADER, AS))
                .contains("in:1", "title");
        assertThat(rows("# terms\nAnn,2020,2021\nBo,2018,2022\n", CSV_HEADER, "name, a:int, b:int"))
                .hasSize(2);
    }

    @Test
    void aLineAboveATableWithoutAHeaderMayBeSkipped() {
        assertThat(rows("# members\n1,Ann,Oslo\n", CSV_HEADER, AS)).containsExactly("(1,Ann,Oslo)");
        assertThat(rows(",count\nAnn,3\n", HEADER, "")).containsExactly("(Ann,3)");
    }

    @Test
    void headersMustAgreeOnTheFieldsThatAreRead() {
        folder.write("in/1", NAMES + "1,Ann,Oslo\n").write("in/2", "\"ID\",Name ,town\n2,Bo,Lima\n");
        assertThat(failure(() -> folder.dump("in", CSV_HEADER, AS))).contains("in/2:1", "'city'");
        reading(0, 1);
        assertThat(folder.dump("in", CSV_HEADER, AS)).containsExactly("(1,Ann,)", "(2,Bo,)");
    }

    @Test
    void storedSchemasMustAgreeOnTheFieldsThatAreRead() {
        FunctionSpec described = using("PigStorage", ",", "-schema");
        folder.store("in/1", described, Folder.schema("id:long, n:int"), List.of(Tuple.of(1L, 2)));
        folder.store("in/2", described, Folder.schema("id:int, n:double, more:int"), List.of(Tuple.of(3, 4.5, 6)));
        assertThat(failure(() -> folder.dump("in/*", COMMAS, ""))).contains("in/2/.pig_schema", "'n'");
        assertThat(folder.dump("in/*", COMMAS, "id, n:double")).containsExactly("(1,2.0)", "(3,4.5)");
        assertThat(folder.dump("in/*", using("PigStorage", ",", "-noschema"), ""))
                .containsExactly("(1,2)", "(3,4.5,6)");
        reading(0);
        assertThat(folder.dump("in/*", COMMAS, "")).containsExactly("(1,)", "(3,)");
    }
}
