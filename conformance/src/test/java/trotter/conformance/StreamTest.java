package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cases cannot show: volumes, messages, and processes that must end. */
class StreamTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeOneRow() throws IOException {
        Files.writeString(folder.resolve("one"), "1\n");
    }

    @Test
    void aCommandMayReadAndWriteInAnyRhythm() {
        for (String command : List.of("cat", "sort", "tee /dev/fd/2 2>/dev/null", "seq 300000; cat >/dev/null")) {
            Run run = run("a = STREAM one THROUGH `seq 300000`; b = STREAM a THROUGH `" + command
                    + "` AS (n:long); c = FOREACH (GROUP b ALL) GENERATE SUM(b.n); DUMP c;");
            assertThat(run.out()).as(command).isEqualTo("(45000150000)\n");
        }
    }

    @Test
    void aLimitEndsAnEndlessCommandAndItsChildren() throws Exception {
        for (String endless : List.of("yes", "echo y; echo y; wait")) {
            Run run = run(
                    "a = STREAM one THROUGH `sh -c 'echo $$ > child; exec sleep 600' & until [ -s child ]; do sleep 0.01; done; "
                            + endless + "`; b = LIMIT a 2; DUMP b;");
            assertThat(run.out()).isEqualTo("(y)\n(y)\n");
            Processes.awaitEnd(folder.resolve("child"));
            Files.delete(folder.resolve("child"));
        }
    }

    @Test
    void aFailureShowsTheLastLinesAndTheStatement() {
        Run run = run("a = STREAM one THROUGH `seq 100 >&2; exit 3`; STORE a INTO 'out';");
        assertThat(run.err())
                .contains("failed with exit code 3", "stderr: 91", "stderr: 100", "a = STREAM one")
                .doesNotContain("stderr: 90");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void standardErrorCanBeKeptWithTheOutput() {
        run("DEFINE c `cat; echo note >&2` STDERR('c'); a = STREAM one THROUGH c; STORE a INTO 'out';");
        assertThat(folder.resolve("out/_logs/c/part-00000")).hasContent("note");
    }

    @Test
    void filesMadeInAPrivateFolderAreKept() {
        run("DEFINE c `mkdir made; tee made/copy < rows` INPUT('rows'); a = STREAM one THROUGH c; DUMP a;");
        assertThat(folder.resolve("made/copy")).hasContent("1");
        assertThat(folder.resolve("rows")).doesNotExist();
    }

    @Test
    void parallelOneGivesOneCommandAllOfALargeRelation() throws IOException {
        Files.write(
                folder.resolve("many"),
                IntStream.range(0, 5000).mapToObj(Integer::toString).toList());
        Run run = run(
                "SET pig.small.input.bytes 0; SET pig.split.bytes 1000; a = LOAD 'many' AS (n:int); b = GROUP a BY n PARALLEL 1; c = STREAM b THROUGH `awk 'END { print NR }'`; DUMP c;");
        assertThat(run.out()).isEqualTo("(5000)\n");
    }

    @Test
    void nothingOutlivesAKilledRun() throws Exception {
        Processes.killAndAwaitChild(
                folder, "a = STREAM (LOAD 'one') THROUGH `sh -c 'echo $$ > child; exec sleep 600' | cat`; DUMP a;");
    }

    private Run run(String script) {
        return Run.in(folder, "-e", "one = LOAD 'one'; " + script);
    }
}
