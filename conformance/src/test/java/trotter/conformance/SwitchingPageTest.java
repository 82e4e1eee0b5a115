package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    private static List<String> blocks(String language) throws IOException {
        return Page.read("docs/switching.md").blocks().stream()
                .filter(block -> block.language().equals(language))
                .map(Page.Block::code)
                .toList();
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
        assertThat(blocks("sh").get(0)).isEqualTo("pig -check jobs\n");
        assertThat(Run.in(folder, "-check", "jobs").out())
                .isEqualTo(blocks("text").get(0));
    }

    @Test
    void theComparisonIgnoresOnlyWhatIsAccidental() throws Exception {
        List<String> commands = blocks("sh");
        String script = """
            recorded() { cp -r recorded old; }
            APACHE_PIG=${APACHE_PIG:-recorded}
            """ + commands.get(1) + "{\n" + commands.get(2)
                + "} >/dev/null || echo 'the plain rows differ'\n" + commands.get(3)
                + "perl -i -pe 's/6\\.25/6.26/' new/part-*\n{\n" + commands.get(3)
                + "} >/dev/null || echo 'a changed value shows'\n";
        Run run = Run.inShell(folder, script);
        assertThat(run.out()).as(run.err()).isEqualTo("the plain rows differ\nsame\na changed value shows\n");
    }
}
