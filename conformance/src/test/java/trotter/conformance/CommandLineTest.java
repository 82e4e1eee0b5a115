package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cases cannot pin down: exit codes, start-up files, standard input and the closing lines. */
class CommandLineTest {
    private static final String LOAD = "a = LOAD 'in' AS (n:int);\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        write("in", "1\n2\n");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private Run script(String text, String... flags) throws IOException {
        return Run.ofScript(folder, text, List.of(flags));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | STORE a INTO 'out';
            2 | b = LOAD 'absent'; STORE b INTO 'out';
            3 | b = LOAD 'absent'; STORE b INTO 'out'; STORE a INTO 'good';
            5 | DUMP $undefined;
            5 | sh false
            5 | fs -test -e absent
            5 | exec absent.pig
            6 | b = FILTER a n > 1;
            6 | DUMP b;
            6 | STORE a INTO 'in';
            6 | b = LOAD 'absent'; DUMP b;
            6 | run script.pig
            8 | frobnicate a;
            8 | b = LOAD 'in'
            8 | %declare x `false`
            8 | SET default_parallel many;
            8 | SET pig.checks 'sloppy';
            """)
    void aScriptsFaultGivesItsExitCodeAndLine(int exitCode, String statements) throws IOException {
        Run run = script(LOAD + statements + "\n");
        assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
        assertThat(run.err()).doesNotContain("internal error", "\tat ");
        assertThat(run.err().contains("script.pig:2")).as(run.err()).isEqualTo(exitCode != 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | --version | ""
            4 | -check | -check
            5 | scrpt.pig | did you mean 'script.pig'
            5 | -m absent script.pig | absent
            7 | -dryrn script.pig | did you mean '-dryrun'
            7 | -x nowhere script.pig | local
            7 | -p | -param needs a value
            7 | -p a=1 b=2 script.pig | its own -p
            7 | -Dpig.batch.rows=few script.pig | whole number
            7 | -P absent script.pig | no such file
            """)
    void aFlagsFaultGivesItsExitCodeAndRunsNothing(int exitCode, String arguments, String message) throws IOException {
        write("script.pig", "sh touch ran");
        Run run = Run.in(folder, arguments.split(" "));
        assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
        assertThat(run.err()).contains(message);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void theLanguageServerTakesJarFoldersAndExitsAsTheProtocolSays() {
        String exit = "{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}";
        String message = "Content-Length: " + exit.length() + "\r\n\r\n" + exit;
        assertThat(Run.withInput(folder, message, "-lsp", "-jars", ".").exitCode())
                .isOne();
        assertThat(Run.in(folder, "-lsp", "-jars", "absent").err()).contains("there is no folder", "absent");
    }

    @Test
    void stopOnFailureOverrulesLenientChecks() throws IOException {
        Run run = script(
                "SET pig.checks lenient; b = LOAD 'absent'; STORE b INTO 'out'; sh echo later", "--stop_on_failure");
        assertThat(run.exitCode()).isEqualTo(6);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void anUnfinishedLastStatementLetsTheBatchRun() throws IOException {
        assertThat(script(LOAD + "STORE a INTO 'out';\nb = FILTER a BY n > 1").exitCode())
                .isEqualTo(8);
        assertThat(folder.resolve("out/_SUCCESS")).exists();
    }

    @Test
    void afterAMistakeTheRestIsCheckedButNotRun() throws IOException {
        Run run = script(LOAD + "DUMP b;\nsh touch ran\nDUMP a;\nc = FILTER a BY m > 1;\nSTORE c INTO 'out';");
        assertThat(run.err()).contains("script.pig:2", "script.pig:5").doesNotContain("script.pig:6");
        assertThat(run.out()).isEmpty();
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void theClosingLinesCountRowsAndWarnings() throws IOException {
        write("in", "1\nx\ny\n");
        Run run = script(LOAD + "b = FILTER a BY n > 0; STORE b INTO 'out';");
        assertThat(run.err())
                .contains("happened 2 times", "read   3 rows from 'in'\n", "stored 1 row in 'out'\n")
                .containsPattern("done in \\d+\\.\\d\\d s, with 1 warning\n$");
        assertThat(script(LOAD + "DUMP a;", "-d", "ERROR").err()).isEmpty();
    }

    @Test
    void laterSourcesOfSettingsWin() throws IOException {
        write(".pigrc", "a=rc\nb=rc\nc=rc\nd=rc\ne=rc\n");
        write("pig.properties", "\uFEFFb=site\nc=site\nd=site\ne=site\n");
        write("job.properties", "d=Zoë\ne=file\n");
        write(".pigbootup", "SET e 'boot';");
        Run run = script(
                "set a; set b; set c; set d; set e;", "-Dc=x=y", "-D", "d=flag", "--propertyFile", "job.properties");
        assertThat(run.out()).isEqualTo("a=rc\nb=site\nc=x=y\nd=Zoë\ne=boot\n");
    }

    @Test
    void aSpaceAfterTheEncodingInAPropertiesFileDoesNoHarm() throws IOException {
        write("pig.properties", "pig.text.encoding=windows-1252 \n");
        Files.writeString(folder.resolve("in"), "Zoë\n", StandardCharsets.ISO_8859_1);
        assertThat(script("a = LOAD 'in' AS (name:chararray); DUMP a;")
                        .succeeded()
                        .out())
                .isEqualTo("(Zoë)\n");
    }

    @Test
    void optimiserFlagsBecomeSettings() throws IOException {
        Run run = script(
                "set pig.optimizer.rules.disabled; set pig.optimizer.enabled;",
                "-t",
                "SplitFilter",
                "-t",
                "MergeFilter",
                "-t",
                "all");
        assertThat(run.out())
                .isEqualTo("pig.optimizer.rules.disabled=SplitFilter,MergeFilter\npig.optimizer.enabled=false\n");
    }

    @Test
    void aParameterKeepsItsDoubleQuotes() throws IOException {
        assertThat(script("set k '$v'; set k", "-p", "v=say \"hi\"").out()).isEqualTo("k=say \"hi\"\n");
    }

    @Test
    void stackTracesAppearOnlyWhenAskedFor() throws IOException {
        assertThat(script("DUMP b;", "-v").err()).contains("\tat trotter.");
        assertThat(script("DUMP b;", "-l", "errors.log").err()).doesNotContain("\tat ");
        assertThat(folder.resolve("errors.log")).content().contains("script.pig:1", "\tat trotter.");
    }

    @Test
    void removingALinkLeavesWhatItPointsAt() throws IOException {
        Run run = script(
                "mkdir kept\ncp in kept\nmkdir tree\nsh ln -s ../kept tree/link\nsh ln -s kept link\nrm tree link\ncp kept kept/inside");
        assertThat(run.err()).contains("into itself");
        assertThat(folder.resolve("tree")).doesNotExist();
        assertThat(folder.resolve("kept/in")).exists();
    }

    @Test
    void aMissingInputIsReportedBeforeTheOtherStoresRun() throws IOException {
        write("in", "x\n");
        Run run = script(
                LOAD
                        + "STORE a INTO 'one'; b = LOAD 'one,absent'; c = LOAD 'gone'; STORE b INTO 'two'; STORE c INTO 'three';");
        assertThat(run.err())
                .containsSubsequence("'gone' does not exist", "became null", "'absent' does not exist")
                .containsOnlyOnce("'gone' does not");
    }

    @Test
    void aLoadWrittenBeforeAnOverwriteReadsTheOldRows() throws IOException {
        Run run = script(
                LOAD
                        + "STORE a INTO 'table'; exec; old = LOAD 'table'; b = FILTER a BY n == 1; STORE b INTO 'one'; one = LOAD 'one';"
                        + "STORE b INTO 'table' USING PigStorage(',', '-overwrite true'); both = UNION old, one; STORE both INTO 'both'; cat both");
        assertThat(run.out().lines()).as(run.err()).containsExactlyInAnyOrder("1", "2", "1");
    }

    @Test
    void copiesGoThroughLinksAndNeverReplaceAPipe() throws IOException {
        Run run = script("sh touch real && ln -s real link && mkfifo pipe\ncp in link\ncat real\ncp in pipe");
        assertThat(run.out()).isEqualTo("1\n2\n");
        assertThat(run.err()).contains("pipe or a device");
        assertThat(script("mv in pipe").err()).contains("pipe or a device");
    }

    @Test
    void afterAMistakeNoOtherScriptIsRead() throws IOException {
        write("other.pig", "%declare x `touch ran`");
        assertThat(script("DUMP b;\nexec other.pig\nrun other.pig").exitCode()).isEqualTo(6);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aScriptInAnotherEncodingIsRefusedUnlessOnlyCommentsSuffer() throws IOException {
        Files.writeString(folder.resolve("comment.pig"), "-- Müller\nsh echo fine", StandardCharsets.ISO_8859_1);
        Files.writeString(folder.resolve("text.pig"), "SET name 'Müller';", StandardCharsets.ISO_8859_1);
        Files.writeString(folder.resolve("wide.pig"), "sh echo fine", StandardCharsets.UTF_16);
        assertThat(Run.in(folder, "comment.pig").out()).isEqualTo("fine\n");
        assertThat(Run.in(folder, "text.pig").err()).contains("text.pig:1:12", "UTF-8");
        assertThat(Run.in(folder, "wide.pig").err()).contains("UTF-16");
    }

    @Test
    void aliasesAreListed() throws IOException {
        assertThat(script(LOAD + "b = LIMIT a 1; aliases").out()).isEqualTo("aliases: [a, b]\n");
    }

    @Test
    void aScriptOfTenThousandStatementsRuns() throws IOException {
        Run run = script(LOAD + "a = FOREACH a GENERATE n + 1 AS n;\n".repeat(10_000) + "DUMP a;");
        assertThat(run.out()).as(run.err()).isEqualTo("(10001)\n(10002)\n");
    }

    @Test
    void anUnknownOptimiserRuleWarns() throws IOException {
        assertThat(script("", "-t", "splitfilter", "-t", "LimitOptimizer").err())
                .doesNotContain("warning");
        Run run = script(LOAD + "DUMP a;", "-t", "SplitFilter", "-t", "PushUpFiltr");
        assertThat(run.err()).contains("no rule 'PushUpFiltr'", "did you mean 'PushUpFilter'?");
        assertThat(run.out()).isNotEmpty();
    }

    @Test
    void aLogLevelLeavesTheSubstitutedScriptAndRunsBackticksOnce() throws IOException {
        Run run = script("%declare v `echo x | tee -a calls`\nset k '$v'; set k", "-d", "INFO");
        assertThat(run.out()).isEqualTo("k=x\n");
        assertThat(folder.resolve("script.pig.substituted")).content().contains("set k 'x';");
        assertThat(folder.resolve("calls")).hasContent("x");
    }

    @Test
    void fsChangesOwnersAndMeasuresDisks() throws IOException {
        String[] own = script("fs -stat %u:%g in").out().strip().split(":", -1);
        Run run = script("fs -chown -R " + own[0] + ":" + own[1] + " .\nfs -chgrp " + own[1] + " in\nfs -df .");
        assertThat(run.out()).matches("Filesystem +Size +Used +Available +Use%\nfile:///( +\\d+){4}%\n");
        assertThat(script("fs -chown no-such-user in").err()).contains("fs -chown failed", "no-such-user");
        assertThat(script("fs -chgrp no-such-group in").err()).contains("fs -chgrp failed", "no-such-group");
        assertThat(script("fs -chown in").err()).contains("Not enough arguments");
    }
}
