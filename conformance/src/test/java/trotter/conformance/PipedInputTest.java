package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements on standard input, when that is no terminal. */
class PipedInputTest {
    private static final String LOAD = "a = LOAD 'in' AS (k:chararray);\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(folder.resolve("in"), "a\nb\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            6 | a = FILTER a BY kk == 'a';
            6 | a = FILTER a BY;
            6 | DUMP b;
            6 | STORE a INTO 'in';
            6 | b = LOAD 'absent'; DUMP b;
            6 | run wrong.pig
            6 | b = m(a);
            5 | a = FILTER a BY k == '$UNSET';
            5 | rm absent
            5 | sh false
            5 | exec absent.pig
            8 | SET pig.checks 'sometimes';
            8 | %declare x `false`
            2 | b = LOAD 'absent'; STORE b INTO 'other';
            0 | quit
            """)
    void theFirstMistakeEndsTheInput(int exitCode, String mistake) throws IOException {
        Files.writeString(folder.resolve("wrong.pig"), "a = FILTER a BY kk == 'a';\n");
        Run run = Run.withInput(folder, LOAD + "DUMP a;\n" + mistake + "\nSTORE a INTO 'out'; rmf in\n");
        assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
        assertThat(run.out()).isEqualTo("(a)\n(b)\n");
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(folder.resolve("in")).exists();
    }

    @Test
    void anUnfinishedLastStatementIsAMistake() {
        assertThat(Run.withInput(folder, LOAD + "STORE a INTO 'out'").exitCode())
                .isEqualTo(8);
    }

    @Test
    void aFailedStoreThatTheInputOutlivesStillCounts() {
        Run run = Run.withInput(
                folder,
                LOAD + "b = LOAD 'absent';\nSTORE b INTO 'other';\nSTORE a INTO 'out';\n",
                "-Dpig.checks.failure=warn");
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(folder.resolve("out")).exists();
    }
}
