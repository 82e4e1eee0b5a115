package trotter.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.session.register.JarFolders;

class ProblemsTest extends EditorTestBase {
    @Test
    void anErrorHasTheCommandsWordsAndGoesOnceItIsMended() {
        Diagnostic error = editor.open(PEOPLE + "adults = FILTER people BY agee > 17;\nDUMP adults;")
                .diagnostics()
                .get(0);

        assertThat(error.getSeverity()).isEqualTo(DiagnosticSeverity.Error);
        assertThat(error.getMessage())
                .isEqualTo("no field 'agee' in 'people'\ndid you mean 'age'?\npeople: {name: chararray, age: int}");
        assertThat(editor.problems()).containsExactly("1:26-1:30 no field 'agee' in 'people'");
        assertThat(editor.type(PEOPLE + "adults = FILTER people BY age > 17;\nDUMP adults;")
                        .diagnostics())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            b = FOREACH g {                              | this statement is not finished
            b = FOREACH g {~  o = ORDER people BY age;   | this statement is not finished
            b = FOREACH g {~  GENERATE group;            | expected '}'
            DEFINE m(r) RETURNS o {~  $o = LIMIT $r 1;   | this statement is not finished
            """)
    void aBraceThatIsNotClosedHidesNoLaterProblem(String halfTyped, String error) {
        editor.open(PEOPLE + "g = GROUP people ALL;\n" + halfTyped.replace('~', '\n')
                + "\nc = FILTER people BY agee > 1;\nDUMP c;");

        assertThat(editor.problems())
                .satisfiesExactlyInAnyOrder(
                        first -> assertThat(first).contains(error),
                        later -> assertThat(later).contains("no field 'agee'"));
    }

    @Test
    void theHintForAMissingImportIsAtItsPath() {
        Diagnostic hint = editor.open("IMPORT 'absent.pig';").diagnostics().get(0);

        assertThat(FakeEditor.shown(hint.getRange())).isEqualTo("0:7-0:19");
        assertThat(hint.getMessage()).startsWith("'absent.pig' is not on this machine");
    }

    @Test
    void differencesFromApachePigAreShown() {
        editor.open(PEOPLE + "STORE people INTO 'out.zst';\nSTORE people INTO 'parts' PARTITION BY age;");

        assertThat(editor.diagnostics())
                .anySatisfy(difference -> {
                    assertThat(difference.getSeverity()).isEqualTo(DiagnosticSeverity.Warning);
                    assertThat(FakeEditor.shown(difference.getRange())).isEqualTo("1:18-1:27");
                })
                .anySatisfy(addition -> {
                    assertThat(addition.getSeverity()).isEqualTo(DiagnosticSeverity.Information);
                    assertThat(addition.getMessage()).contains("PARTITION BY");
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void positionsCountUtf16UnitsOfTheTextAsWritten(String lineEnd) {
        String script = "\uFEFF%declare LONG 'a value that is longer than its name'\n" + PEOPLE
                + "\tb = FILTER people BY name == '😀$LONG' OR ¦agee > 1; DUMP b;\n";
        editor.open(script.replace("\n", lineEnd));

        assertThat(editor.problems()).containsExactly("2:43-2:47 no field 'agee' in 'people'");
        assertThat(editor.fixed())
                .containsExactly(script.replace("¦agee", "age").replace("\n", lineEnd));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            b = FILTER peple BY age > 1;                      | peple     | people
            b = FILTR people BY age > 1;                      | FILTR     | FILTER
            b = FILTER people BYY age > 1;                    | BYY       | BY
            b = FOREACH people GENERATE UPER(name);           | UPER      | UPPER
            b = FOREACH (GROUP people ALL) GENERATE SUM(age); | (age)     | (people.age)
            b = LOAD 'x' USING PigStorag(',');                | PigStorag | PigStorage
            b = LOAD 'x' AS (s:chararay);                     | chararay  | chararray
            b = firts(people, age);                           | firts     | first
            b = first(people, agee);                          | agee      | age
            IMPORT 'lib/macro.pig';                           | macro.pig | macros.pig
            SET pig.checks.valus 'stop';                      | valus     | values
            b = GROUP people BY age USNG 'collected';              | USNG      | USING
            b = GROUP people BY age USING 'Colected';         | Colected  | collected
            b = LOAD 'x' AS (s:string);                       | string    | chararray
            b = LOAD 'x' USING PigStorage(',', '-tagFlie');   | -tagFlie  | -tagFile
            STORE people INTO 'x' USING JsonStorage('-overwrit'); | -overwrit | -overwrite
            b = LOAD 'x' USING org.apache.pig.builtin.JsonLoder(); | org.apache.pig.builtin.JsonLoder | JsonLoader
            b = FOREACH (GROUP people ALL) GENERATE people.nmae; | nmae      | name
            g = GROUP people ALL; b = FOREACH people GENERATE g.grop; | grop      | group
            b = FOREACH people GENERATE peple.age;            | peple     | people
            b = FOREACH people GENERATE RANKK() OVER (ORDER BY age); | RANKK     | RANK
            DEFINE Shout UPPER(); b = FOREACH people GENERATE Shoot(name); | Shoot     | Shout
            DEFINE sorter `sort`; b = STREAM people THROUGH sortr; | sortr     | sorter
            REGISTER absent.jar; b = FOREACH people GENERATE UPER(name); | UPER      | UPPER
            DEFINE m(r) RETURNS s { kept = $r; $s = LIMIT kpt 1; }; b = m(people); | kpt       | kept
            DEFINE m(r) RETURNS s { k = LIMIT $r 1; g = GROUP k ALL; $s = FOREACH g GENERATE SUM(age); }; b = m(people); | (age)     | (k.age)
            DEFINE m(rows) RETURNS s { $s = LIMIT $rwos 1; }; b = m(people); | $rwos     | $rows
            b = FILTER people BY $GIVN > 1;                   | GIVN      | GIVEN
            STORE people INTO 'by_${GIVN}_x';                 | GIVN      | GIVEN
            SET pig.optimizer.rules.disabled 'PushUpFiltr';   | PushUpFiltr | PushUpFilter
            DEFINE unused(r) RETURNS s { $s = LIMT $r 1; };   | LIMT      | LIMIT
            desc people;                                      | desc      | describe
            fs -mkdr x;                                       | -mkdr     | -mkdir
            """)
    void didYouMeanIsAQuickFix(String statement, String wrong, String right) throws IOException {
        write("lib/macros.pig", "");
        String start = PEOPLE + "DEFINE first(r, f) RETURNS s { $s = ORDER $r BY $f; };\n";

        assertThat(editor.open(start + "¦" + statement).fixed())
                .containsExactly(start + statement.replace(wrong, right));
    }

    @Test
    void eachTextIsPublishedOnceWithItsDifferences() {
        String store = "STORE people INTO 'out.zst';";
        assertThat(editor.open(PEOPLE + store).problems())
                .singleElement()
                .asString()
                .startsWith("1:18-1:27");
        editor.takePublished();

        assertThat(editor.type(PEOPLE + "\n  " + store).problems())
                .singleElement()
                .asString()
                .startsWith("2:20-2:29");
        assertThat(editor.takePublished()).hasSize(1);
        assertThat(editor.type(PEOPLE + "STORE people INTO 'out.tsv';").problems())
                .isEmpty();
    }

    @Test
    void aParameterNearAKnownOneIsOnlyAHint() {
        assertThat(editor.open(PEOPLE + "STORE people INTO '$GIVEN2/$OTHER';").diagnostics())
                .singleElement()
                .satisfies(hint -> {
                    assertThat(hint.getSeverity()).isEqualTo(DiagnosticSeverity.Hint);
                    assertThat(hint.getMessage()).startsWith("undefined parameter 'GIVEN2'\ndid you mean 'GIVEN'?");
                });
    }

    @Test
    void aFixChangesNoOtherWordOfTheSameSpelling() {
        String start = PEOPLE + "DEFINE first(r, agee) RETURNS s { $s = ORDER $r BY $agee; };\n";
        assertThat(editor.open(start + "¦b = first(people, agee);").fixed())
                .containsExactly(start + "b = first(people, age);");
        assertThat(editor.open(start + "¦agee = first(people, agee);").fixed()).isEmpty();
    }

    @Test
    void aMissingJarIsNamedUnlessTheJarFoldersHaveIt() throws IOException {
        String script = PEOPLE + """
        REGISTER /opt/production/datafu-pig.jar;
        IMPORT 'shipped.pig';
        b = FOREACH people GENERATE datafu.pig.hash.MD5(name);
        c = one(b);
        """;
        assertThat(editor.open(script).diagnostics().stream().map(Diagnostic::getMessage))
                .anySatisfy(hint -> assertThat(hint)
                        .contains("datafu-pig.jar is not on this machine", "org.apache.datafu", "-jars"))
                .anySatisfy(hint -> assertThat(hint).contains("datafu.pig.hash.MD5", "org.apache.datafu"));

        Path jars = Files.createDirectory(folder.resolve("jars"));
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(jars.resolve("datafu-pig.jar")))) {
            // Loading this empty class would fail.
            jar.putNextEntry(new ZipEntry("datafu/pig/hash/MD5.class"));
            jar.putNextEntry(new ZipEntry("shipped.pig"));
            jar.write("DEFINE one(r) RETURNS s { $s = LIMIT $r 1; };".getBytes(StandardCharsets.UTF_8));
        }
        try (FakeEditor given = new FakeEditor(folder, JarFolders.under(List.of(jars)))) {
            assertThat(given.open(script).diagnostics())
                    .singleElement()
                    .satisfies(hint -> assertThat(hint.getMessage()).contains("since that would run the file"));
        }
    }

    @Test
    void aNameFromAParameterIsNotOverwrittenByAFix() {
        editor.open("%default F agee\n" + PEOPLE + "¦b = FILTER people BY $F > 1; DUMP b;");

        assertThat(editor.problems()).containsExactly("2:21-2:23 no field 'agee' in 'people'");
        assertThat(editor.fixed()).isEmpty();
    }

    @Test
    void anErrorInAMacroIsShownOnceInItsBody() {
        editor.open(PEOPLE + """
                DEFINE old(r) RETURNS s { $s = FILTER $r BY agee > 60; };
                a = old(people); DUMP a;
                b = old(people); DUMP b;
                """);

        assertThat(editor.problems()).containsExactly("1:44-1:48 no field 'agee' in 'people'");
        assertThat(editor.diagnostics()
                        .get(0)
                        .getRelatedInformation()
                        .get(0)
                        .getLocation()
                        .getRange()
                        .getStart())
                .isEqualTo(new Position(2, 0));
    }

    @Test
    void anErrorInAnotherFileIsShownWhereTheScriptLeadsToIt() throws IOException {
        write("jobs/old.pig", "\uFEFFDEFINE old(r) RETURNS s { $s = FILTER $r BY agee > 60; };\nIMPORT 'broken.pig';");
        write("jobs/broken.pig", "x = LIMT y 1;");
        write("part.pig", "DUMP nobody;");
        editor.open("jobs/script.pig", PEOPLE + "IMPORT 'old.pig';\n¦a = old(people); DUMP a;\nrun part.pig");

        assertThat(editor.problems())
                .containsExactly(
                        "1:7-1:16 unknown operator 'LIMT'",
                        "2:0-2:15 no field 'agee' in 'people'",
                        "3:4-3:12 no relation 'nobody'");
        assertThat(editor.diagnostics().get(1).getRelatedInformation().get(0).getLocation())
                .isEqualTo(
                        new Location(editor.uri("jobs/old.pig"), new Range(new Position(0, 44), new Position(0, 48))));
        assertThat(editor.fixed()).isEmpty();
    }

    @Test
    void anImportIsReadFromTheEditorWhileItIsOpen() throws IOException {
        write("old.pig", "DEFINE old(r) RETURNS s { $s = FILTER $r BY agee > 60; };");
        assertThat(editor.open(PEOPLE + "IMPORT 'old.pig';\na = old(people); DUMP a;")
                        .problems())
                .hasSize(1);

        editor.open("old.pig", "DEFINE old(r) RETURNS s { $s = FILTER $r BY age > 60; };");
        awaitScript(List::isEmpty);
        editor.type("DEFINE old(r) RETURNS s { $s = FILTER $r BY nme > 60; };");
        awaitScript(problems -> problems.toString().contains("'nme'"));
        editor.takePublished();
        editor.documents.didClose(new DidCloseTextDocumentParams(editor.current()));
        awaitScript(problems -> problems.toString().contains("'agee'"));
        assertThat(editor.await(each -> each.getVersion() == null))
                .isEqualTo(new PublishDiagnosticsParams(editor.uri("old.pig"), List.of()));
    }

    private void awaitScript(Predicate<List<Diagnostic>> wanted) {
        editor.await(each -> each.getUri().equals(editor.uri("script.pig")) && wanted.test(each.getDiagnostics()));
    }

    @Test
    void anImportNeedNeverHaveBeenSaved() {
        editor.open("jobs/new.pig", "DEFINE one(r) RETURNS s { $s = LIMIT $r 1; };");

        assertThat(editor.open("jobs/script.pig", PEOPLE + "IMPORT 'new.pig';\na = ¦one(people);")
                        .diagnostics())
                .isEmpty();
        assertThat(editor.definitions()).containsExactly("jobs/new.pig 0:7-0:10");
    }

    @Test
    void aBufferWithoutAFileIsChecked() {
        assertThat(editor.open("untitled:Untitled-1", PEOPLE + "DUMP peple;").problems())
                .containsExactly("1:5-1:10 no relation 'peple'");
    }

    @Test
    void whatIsMissingCausesNoErrorOrWarning() {
        editor.open("""
                %declare DAY `date`
                REGISTER /opt/production/udfs.jar;
                REGISTER 'cleaning.py' USING jython AS py;
                IMPORT '/opt/production/macros.pig';
                SET default_parallel $TASKS;
                raw = LOAD '$IN/$DAY' USING com.example.Loader('$FORMAT');
                events = LOAD 'absent/events' USING AvroStorage();
                clean = FOREACH raw GENERATE py.clean(name) AS name, com.example.Score(age) * 2 AS score, $EXTRA;
                both = JOIN clean BY name, events BY user;
                best = top_rows(both, $ROWS);
                kept = FILTER best BY score > $LEAST AND $CONDITION;
                STORE kept INTO '$OUT' USING com.example.Storer();
                """);

        assertThat(editor.problems()).isEmpty();
    }

    @Test
    void anEmptyDefaultCountsAsAMissingParameter() {
        assertThat(editor.open("%default IN ''\na = LOAD '$IN' AS (n:int);\nDUMP a;")
                        .problems())
                .isEmpty();
    }

    @Test
    void aHalfTypedStatementIsTheOnlyError() {
        editor.open(PEOPLE + """
                b = FILTER people BY age >
                c = FOREACH b GENERATE name;
                d = ORDER c BY name; DUMP d;
                """);

        assertThat(editor.problems()).containsExactly("1:26-1:26 this statement is not finished");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%declare", "%default LEAST", "%default TOWN \"Os"})
    void aHalfTypedDirectiveLeavesTheRestAnalysed(String directive) {
        editor.open(directive + "\n%default N 3\n" + PEOPLE + "b = LIMIT people $N;\nc = FILTER b¦ BY age > 1;");
        assertThat(editor.problems()).singleElement().asString().startsWith("0:");
        assertThat(editor.hover()).contains("age: int");
        assertThat(editor.completions()).extracting("label").containsExactly("b");
    }

    @Test
    void aMissingJobJarGetsAHint() throws IOException {
        write("jobs/beside.jar/kept", "");
        String job = "b = MAPREDUCE '%s' STORE people INTO '%<s.in' LOAD 'out' `Main`;\n";
        assertThat(editor.open("jobs/script.pig", PEOPLE + job.formatted("beside.jar") + job.formatted("absent.jar"))
                        .diagnostics())
                .singleElement()
                .satisfies(hint -> {
                    assertThat(hint.getSeverity()).isEqualTo(DiagnosticSeverity.Hint);
                    assertThat(hint.getMessage()).contains("'absent.jar' is not on this machine", "-jars");
                });
    }

    @Test
    void analysisGoesOnAfterManyErrors() {
        editor.open("DUMP nobody;\n".repeat(30) + "¦" + PEOPLE);

        assertThat(editor.problems()).hasSize(30);
        assertThat(editor.hover()).contains("age: int");
    }
}
