package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MAPREDUCE with a real job, on Hadoop's local runner. */
class JobJarTest {
    @TempDir
    Path folder;

    @BeforeEach
    void compile() throws IOException {
        Files.copy(Case.RESOURCES.resolve("jobs/Count.java"), folder.resolve("Count.java"));
        new Workspace(folder).compileInto("count.jar");
        Files.writeString(folder.resolve("lines"), "a b a\n");
    }

    private static String script(String jar, String arguments) {
        return "a = LOAD 'lines'; b = MAPREDUCE " + jar + " STORE a INTO 'text' LOAD 'counted' AS (word, n:int) `"
                + arguments + "`; ";
    }

    @Test
    void theManifestNamesTheMainClassAndOnlyRowsReachStandardOutput() throws IOException {
        // The main class is in the further jar alone.
        Workspace.runTool(
                "jar",
                List.of("cfe", folder.resolve("main.jar").toString(), "Count", "-C", folder.toString(), "lines"));
        Run run = Run.in(folder, "-e", script("'main.jar' ('count.jar')", "text counted") + "DUMP b;");
        assertThat(run.out()).as(run.err()).isEqualTo("(a,2)\n(b,1)\n");
        assertThat(run.err()).contains("submitted job_local");
    }

    @Test
    void aJarWithoutAMainClassNeedsArguments() {
        assertThat(Run.in(folder, "-e", script("'count.jar'", "") + "DUMP b;").err())
                .contains("the job has no main class");
    }

    @Test
    void explainShowsTheJobBetweenItsStoreAndItsLoad() {
        Run run = Run.in(folder, "-e", script("'count.jar'", "Count text counted") + "EXPLAIN b;");
        assertThat(run.out())
                .containsSubsequence(
                        "LOAD 'lines'",
                        "STORE #1 INTO 'text'",
                        "MAPREDUCE 'count.jar' `Count text counted`",
                        "LOAD 'counted'");
        assertThat(folder.resolve("counted")).doesNotExist();
    }

    @Test
    void theJobEndsWithTheScript() throws Exception {
        Processes.killAndAwaitChild(
                folder, script("'count.jar'", "Count text counted stuck") + "rmf text; rmf counted; DUMP b;");
    }
}
