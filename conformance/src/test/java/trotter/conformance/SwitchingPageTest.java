package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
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
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/switching.md")))
                .results()
                .map(match -> match.group(1))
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
            set -e
            pig() { "$JAVA" trotter.cli.Main "$@"; }
            recorded() { cp -r recorded old; }
            APACHE_PIG=${APACHE_PIG:-recorded}
            """ + commands.get(1) + "{\n" + commands.get(2)
                + "} >/dev/null || echo 'the plain rows differ'\n" + commands.get(3)
                + "perl -i -pe 's/6\\.25/6.26/' new/part-*\n{\n" + commands.get(3)
                + "} >/dev/null || echo 'a changed value shows'\n";
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", script)
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile());
        shell.environment().put("JAVA", Running.JAVA);
        shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        String printed = new String(shell.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(printed)
                .as(Files.readString(folder.resolve("log")))
                .isEqualTo("the plain rows differ\nsame\na changed value shows\n");
    }
}
