package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The location {@code '-'}. */
class StandardStreamsTest {
    @TempDir
    Path folder;

    private Run piping(String input, String script) {
        return Run.withInput(folder, input, "-x", "local", "-Dpig.spill.dir=" + folder, "-e", script);
    }

    @Test
    void everyLoadSeesAllOfTheInputAndNoFileRemains() {
        Run run = piping("name,n\nAnn,2\nBo,3\n", """
                a = LOAD '-' USING Csv(); b = FOREACH a GENERATE name, n + 1 AS m; STORE b INTO '-' USING Csv();
                lines = LOAD '-' USING TextLoader(); c = FOREACH (GROUP lines ALL) GENERATE COUNT(lines); STORE c INTO '-';""");
        assertThat(run.succeeded().out()).isEqualTo("name,m\nAnn,3\nBo,4\n3\n");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailedStorePrintsNothingAndNamesItsInput() {
        Run run = piping("1\nx\n", "SET pig.checks 'strict'; a = LOAD '-' AS (n:int); STORE a INTO '-';");
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("standard input:2");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPipedScriptCannotLoadItself() {
        Run run = Run.withInput(folder, "a = LOAD '-';\nDUMP a;\n", "-x", "local");
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.err()).contains("the statements come from there");
    }

    @Test
    void aCheckLeavesTheInputUnread() throws IOException {
        Files.writeString(folder.resolve("s.pig"), "a = LOAD '-' USING Csv(); b = FOREACH a GENERATE n; DUMP b;");
        assertThat(Run.withInput(folder, "other\n1\n", "-check", "s.pig").err())
                .contains("not checked in full")
                .doesNotContain("error");
    }
}
