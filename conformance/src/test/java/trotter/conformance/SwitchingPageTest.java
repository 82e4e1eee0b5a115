package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the commands of docs/switching.md. Apache Pig's output is recorded, unless the variable {@code APACHE_PIG} names its
 * launcher.
 */
class SwitchingPageTest {
    private static final Path EXAMPLE = Case.RESOURCES.resolve("switching");

    @TempDir
    Path folder;

    /** The page's first block in a language that holds some text. */
    private static String block(String language, String text) throws IOException {
        return Page.read("docs/switching.md").blocks().stream()
                .filter(block ->
                        block.language().equals(language) && block.code().contains(text))
                .findFirst()
                .orElseThrow()
                .code();
    }

    @BeforeEach
    void copyExample() throws IOException {
        for (Path file : Workspace.files(EXAMPLE)) {
            Path copy = folder.resolve(EXAMPLE.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    @Test
    void theCheckPrintsTheReportOfThePage() throws IOException {
        assertThat(block("sh", "-check")).isEqualTo("pig -check jobs\n");
        assertThat(Run.in(folder, "-check", "jobs").out()).isEqualTo(block("text", "Checked"));
    }

    @Test
    void theJsonIsThatOfThePage() throws IOException {
        Run run = Run.in(folder, "-check", "-json", "jobs/paths.pig");

        assertThat(run.out()).isEqualToIgnoringWhitespace(block("json", "version"));
    }

    @Test
    void theComparisonIgnoresOnlyWhatIsAccidental() throws Exception {
        String script = """
                recorded() { cp -r recorded old; }
                APACHE_PIG=${APACHE_PIG:-recorded}
                """ + block("sh", "-diff old new");

        assertThat(Run.inShell(folder, script).succeeded().out()).isEqualTo(block("text", "The outputs"));
        assertThat(Run.in(folder, "-diff", "old", "new", "-strict", "bags").exitCode())
                .isOne();
    }
}
