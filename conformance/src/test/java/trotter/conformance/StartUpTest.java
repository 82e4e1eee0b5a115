package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A small script loads only what it uses. "Start-up" in docs/architecture.md says how to keep it so. */
class StartUpTest {
    private static final String LIBRARIES_IN_USE = "org\\.apache\\.commons\\.cli|org\\.joda\\.time";
    private static final String UNUSED_PACKAGES = "trotter\\.(report|lint|lsp|embed|compat|spark|cli\\.grunt"
            + "|hadoop\\.(mapreduce|file|jar)|formats\\.(avro|orc|parquet|json|xml|binary))";

    @TempDir
    Path folder;

    /** The launcher ignores their failure, which would only make every start slower. */
    @Test
    void theScriptsThatTrainTheArchiveRun() throws IOException {
        for (Path file : Workspace.files(Path.of("../cli/src/main/training"))) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        Run.in(folder, "-p", "OUT=out", "-e", "exec training.pig; exec typed.pig")
                .succeeded();
        assertThat(folder.resolve("out/totals/part-r-00000")).isNotEmptyFile();
    }

    @Test
    void readingOrcLoadsNoLibrary() throws IOException {
        Files.writeString(folder.resolve("in"), "1\tx\n");
        Run.in(folder, "-e", "a = LOAD 'in' AS (n:int, s:chararray); STORE a INTO 'orc' USING OrcStorage();")
                .succeeded();
        String script = "a = LOAD 'orc' USING OrcStorage(); b = FILTER a BY n > 0; STORE b INTO 'out';";
        Run.asProcess(folder, List.of("-Xlog:class+load:classes.txt:none"), List.of("-x", "local", "-e", script))
                .succeeded();
        assertThat(Files.readAllLines(folder.resolve("classes.txt")))
                .anyMatch(line -> line.startsWith("trotter.formats.orc.read."))
                .filteredOn(line -> !line.matches("(java|jdk|sun|trotter|" + LIBRARIES_IN_USE + ")\\..*"))
                .isEmpty();
    }

    @Test
    void aLocalTextJobLoadsNoOtherFormatBackEndOrLibrary() throws IOException {
        Files.writeString(folder.resolve("in"), "1\tx\n");
        String script = """
                a = LOAD 'in' AS (n:int, s); b = FILTER a BY n > 0;
                c = FOREACH (GROUP b BY s) GENERATE group, COUNT(b); STORE c INTO 'out';
                """;
        Run.asProcess(folder, List.of("-Xlog:class+load:classes.txt:none"), List.of("-x", "local", "-e", script))
                .succeeded();
        List<String> loaded = Files.readAllLines(folder.resolve("classes.txt"));
        assertThat(loaded).anyMatch(line -> line.startsWith("trotter.engine."));
        assertThat(loaded)
                .filteredOn(line -> line.matches("(" + UNUSED_PACKAGES + ")\\..*")
                        || !line.matches("(java|jdk|sun|trotter|" + LIBRARIES_IN_USE + ")\\..*"))
                .isEmpty();
        assertThat(loaded)
                .as("classes that no archive can hold")
                .noneMatch(
                        line -> line.contains("$$InjectedInvoker") || line.startsWith("java.util.Comparator$$Lambda"));
    }
}
