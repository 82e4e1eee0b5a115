package trotter.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hover, go to definition, completion and the outline. */
class NavigationTest extends EditorTestBase {
    private static final String SCRIPT = PEOPLE + """
            %default LEAST 18
            IMPORT 'lib.pig';
            DEFINE Shout UPPER();
            DEFINE top(rows, n) RETURNS best {
                sorted = ORDER $rows BY age DESC;
                $best = LIMIT sorted $n;
            };
            DEFINE unused(r) RETURNS s { t = FOREACH $r GENERATE (int) $SUFFIX AS y; $s = LIMIT t $LEAST; };
            people = FOREACH people GENERATE Shout(name) AS name, age, $GIVEN AS again;
            SPLIT people INTO adults IF age >= $LEAST, minors OTHERWISE;
            oldest = top(adults, 3);
            few = one(oldest);
            ages = FOREACH (GROUP few BY age) {
                names = DISTINCT few.name;
                spare = COUNT(few);
                GENERATE group, COUNT(names) AS n, com.example.F(group) AS odd;
            };
            STORE ages INTO '$OUT';
            half = JOIN minors BY
            """;

    @BeforeEach
    void writeLibrary() throws IOException {
        write("lib.pig", "\uFEFF%declare SUFFIX tsv\r\nDEFINE one(r) RETURNS s { $s = LIMIT $r 1; };\r\n");
    }

    /** Opens the script with the cursor at the mark in a piece of it. */
    private FakeEditor at(String piece) {
        assertThat(SCRIPT).containsOnlyOnce(piece.replace("¦", ""));
        return editor.open(SCRIPT.replace(piece.replace("¦", ""), piece));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FOREACH peo¦ple | people: { name: chararray, age: int }
            SPLIT ¦people   | people: { name: chararray, age: int, again: int }
            ¦ages =         | ages: { group: int, n: long, odd: ? }
            ¦oldest =       | oldest: { name: chararray,
            top(¦adults     | adults: { name: chararray,
            LIMIT ¦sorted   | sorted: { name: chararray,
            ORDER $¦rows    | adults: { name: chararray,
            LIMIT ¦t        | t: { y: int }
            JOIN ¦minors    | minors: { name: chararray,
            ¦half           | half: its schema cannot be worked out here
            IF ¦age         | age: int
            COUNT(¦names    | names: {(name: chararray)}
            ¦spare          | spare: long
            CO¦UNT(few      | COUNT(
            ¦Shout(name     | DEFINE Shout UPPER() UPPER(
            ¦SPLIT          | SPLIT
            ¦top(adults     | DEFINE top(rows, n) RETURNS best
            >= $¦LEAST      | $LEAST = 18
            $¦n;            | $n = 3
            INTO '$¦OUT     | $OUT gets its value when the script runs
            """)
    void hoverDescribesTheName(String piece, String start) {
        assertThat(at(piece).hover().replaceAll("\\s+", " ")).startsWith(start);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FOREACH ¦people | script.pig 0:0-0:6
            SPLIT people¦   | script.pig 9:0-9:6
            top(¦adults     | script.pig 10:18-10:24
            JOIN ¦minors    | script.pig 10:43-10:49
            one(¦oldest     | script.pig 11:0-11:6
            GROUP ¦few      | script.pig 12:0-12:3
            LIMIT ¦sorted   | script.pig 5:4-5:10
            LIMIT ¦t        | script.pig 8:29-8:30
            COUNT(¦names    | script.pig 14:4-14:9
            ¦Shout(name     | script.pig 3:7-3:12
            ¦top(adults     | script.pig 4:7-4:10
            ¦one(oldest     | lib.pig 1:7-1:10
            >= $¦LEAST      | script.pig 1:9-1:14
            t $¦LEAST;      | script.pig 1:9-1:14
            $¦rows          | script.pig 4:11-4:15
            $¦SUFFIX        | lib.pig 0:9-0:15
            'l¦ib.pig'      | lib.pig 0:0-0:0
            """)
    void aNameLeadsToItsDefinition(String piece, String place) {
        assertThat(at(piece).definitions()).containsExactly(place);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c = LIMIT ¦b                  | 2:4-2:5
            GENERATE COUNT(¦b             | 2:4-2:5
            b = LIMIT ¦b                  | 2:4-2:5
            b = LIMIT b 1; c = ¦b         | 3:4-3:5
            people = ORDER ¦people BY     | 0:0-0:6
            c = FILTER b BY ; GENERATE ¦c | 3:4-3:5
            """)
    void anUnfinishedBlockLeadsToItsAliases(String typed, String place) {
        editor.open(PEOPLE + "a = FOREACH (GROUP people ALL) {\n    b = DISTINCT people;\n    " + typed);
        assertThat(editor.definitions()).containsExactly("script.pig " + place);
    }

    @Test
    void whatTheScriptDoesNotDefineLeadsNowhere() {
        for (String piece : List.of("$¦GIVEN", "$¦OUT", "¦STORE", "IF ¦age")) {
            assertThat(at(piece).definitions()).as(piece).isEmpty();
        }
        assertThat(at("'peo¦ple.tsv'").hover()).isEmpty();
    }

    @Test
    void aSchemaComesFromAnInputBesideTheScript() throws IOException {
        write("jobs/towns.csv", "town,size\nOslo,7\nLima,10\n");

        assertThat(editor.open("jobs/script.pig", "¦towns = LOAD 'towns.csv' USING Csv();")
                        .hover())
                .contains("town: chararray", "size: ");
    }

    @Test
    void theOutlineNestsMacrosAndBlocks() {
        List<DocumentSymbol> outline =
                editor.open(SCRIPT).documents.documentSymbol(new DocumentSymbolParams(editor.current())).join().stream()
                        .map(Either::getRight)
                        .toList();

        assertThat(names(outline))
                .isEqualTo(
                        "people LEAST Shout top(rows n best sorted) unused(r s t $s) people adults minors oldest few ages(names spare) half");
        assertThat(FakeEditor.shown(outline.get(3).getRange())).isEqualTo("4:0-7:2");
    }

    private static String names(List<DocumentSymbol> items) {
        return items.stream()
                .map(item ->
                        item.getName() + (item.getChildren().isEmpty() ? "" : "(" + names(item.getChildren()) + ")"))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            JOIN ¦minors   | adults ages few minors oldest people
            IF ag¦e        | again age
            COUNT(¦names   | few group names spare
            few.¦name      | again age name
            BY ¦age DESC   | again age name
            Sho¦ut(name    | Shout
            INTO '$¦OUT    | GIVEN LEAST SUFFIX
            """)
    void completionOffersWhatIsInScope(String piece, String offered) {
        assertThat(at(piece).completions())
                .extracting(CompletionItem::getLabel)
                .containsExactlyInAnyOrder(offered.split(" "));
    }

    @Test
    void aCompletionReplacesTheWordBeforeTheCursor() {
        List<CompletionItem> items =
                editor.open(PEOPLE + "b = FILTER people BY name == '😀' OR a¦").completions();

        assertThat(items).singleElement().satisfies(item -> {
            assertThat(item.getDetail()).isEqualTo("int");
            assertThat(item.getTextEdit().getLeft())
                    .isEqualTo(new TextEdit(new Range(new Position(1, 37), new Position(1, 38)), "age"));
        });
    }

    @Test
    void everyStageOfTypingAScriptIsAnswered() {
        editor.open("");
        for (int typed = 0; typed <= SCRIPT.length(); typed += 5) {
            editor.type(SCRIPT.substring(0, typed) + "¦");

            assertThat(editor.problems()).noneMatch(problem -> problem.contains("internal error"));
            assertThat(editor.hover()).doesNotContain("199937");
            assertThat(editor.completions()).noneMatch(item -> item.getLabel().matches(".*(probe__|macro_|199937).*"));
        }
    }
}
