package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other programs change a job's input or its unfinished output while it runs. STREAM fixes the moment. */
class ChangingFilesTest {
    private static final int ROWS = 30_000;

    /** A command starts before the input is opened, but rows do not wait for it. The scalar makes them. */
    private static final String AFTER =
            "SET pig.split.bytes 100000; t = STREAM (LOAD 'tick') THROUGH `%s; echo 1` AS (n:int);"
                    + " a = LOAD 'in' USING %s AS (v:chararray); b = FILTER a BY t.n == 1;"
                    + " c = FOREACH (GROUP b BY v) GENERATE group, COUNT_STAR(b); DUMP c;";

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(folder.resolve("tick"), "1\n");
        Files.writeString(folder.resolve("old"), "old\n".repeat(ROWS));
        Files.writeString(folder.resolve("new"), "newer\n".repeat(ROWS));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PigStorage()",
                "CSVExcelStorage()",
                "JsonStorage()",
                "BinStorage()",
                "ParquetStorer()",
                "OrcStorage()",
                "AvroStorage()"
            })
    void aChangedInputIsNamedInEveryFormat(String storer) {
        String loader =
                storer.replace("JsonStorage()", "JsonLoader('v:chararray')").replace("ParquetStorer", "ParquetLoader");
        Run.in(
                        folder,
                        "-e",
                        "a = LOAD 'old' AS (v:chararray); STORE a INTO 'o' USING " + storer
                                + "; a = LOAD 'new' AS (v:chararray); STORE a INTO 'n' USING " + storer + ";")
                .succeeded();
        for (String change : List.of("cp n/part* next; mv next in", "cat n/part* > in", "truncate -s 20 in")) {
            Run run = Run.in(folder, "-e", "sh cp o/part* in\n" + AFTER.formatted(change, loader));
            assertThat(run.exitCode()).as(change).isNotZero();
            assertThat(run.err()).contains("input 'in' was replaced or rewritten");
            assertThat(run.out()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "mapreduce", "spark_local"})
    void aLogMayGrowButNotBeRewritten(String mode) {
        Run grown = Run.in(folder, "-x", mode, "-e", "cp old in\n" + AFTER.formatted("cat new >> in", "PigStorage()"));
        assertThat(grown.succeeded().out()).isEqualTo("(old," + ROWS + ")\n");
        Run rewritten =
                Run.in(folder, "-x", mode, "-e", "cp old in\n" + AFTER.formatted("cat new > in", "PigStorage()"));
        assertThat(rewritten.err()).contains("input 'in' was replaced or rewritten");
    }

    @Test
    void theOldestOfManyLogsMayGrow() throws IOException {
        Path logs = Files.createDirectory(folder.resolve("in"));
        for (int i = 0; i < 300; i++) {
            Files.setLastModifiedTime(Files.writeString(logs.resolve("log" + i), "old\n"), FileTime.fromMillis(i));
        }
        Run run = Run.in(folder, "-e", AFTER.formatted("cat new >> in/log0", "PigStorage()"));
        assertThat(run.succeeded().out()).isEqualTo("(old,300)\n");
    }

    @Test
    void theInputOfAUsersLoaderMayGrowButNotBeReplaced() throws IOException {
        Files.writeString(folder.resolve("Own.java"), "public class Own extends org.apache.pig.builtin.TextLoader {}");
        String script = "REGISTER Own.java; cp old in\n" + AFTER;
        assertThat(Run.in(folder, "-e", script.formatted("cat new >> in", "Own()"))
                        .succeeded()
                        .out())
                .contains("(old," + ROWS + ")");
        Run replaced = Run.in(folder, "-e", script.formatted("mv new in", "Own()"));
        assertThat(replaced.exitCode()).isNotZero();
        assertThat(replaced.err()).contains("input 'in' was replaced or rewritten");
    }

    @Test
    void aFileThatIsRewrittenWhileItIsOpenIsNamed() throws IOException {
        Files.writeString(folder.resolve("in"), "old\n".repeat(2_000_000));
        Run run = Run.in(
                folder,
                "-e",
                "a = STREAM (LOAD 'in') THROUGH `read first; printf new 1<> in; cat`; STORE a INTO 'out';");
        assertThat(run.err()).contains("input 'in' was replaced or rewritten");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "local,PigStorage(),rm",
        "local,PigStorage(),truncate -s 1",
        "local,ParquetStorer(),rm",
        "local,Own(),rm",
        "mapreduce,PigStorage(),rm",
        "mapreduce,Own(),truncate -s 1",
        "spark_local,PigStorage(),truncate -s 1"
    })
    void aDamagedPartIsNotCommitted(String mode, String storer, String damage) throws IOException {
        Files.writeString(folder.resolve("Own.java"), "public class Own extends org.apache.pig.builtin.PigStorage {}");
        Run run = Run.in(folder, "-x", mode, "-e", """
                REGISTER Own.java;
                a = LOAD 'old' AS (v:chararray);
                STORE a INTO 'out' USING %s;
                b = STREAM (DISTINCT a) THROUGH `cat; find . -name 'part-m-*' -exec %s {} +`;
                STORE b INTO 'other';
                """.formatted(storer, damage));
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.err()).contains("cannot write 'out': its part-m-00000");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aMissingPartIsNotJoinedOver() {
        Run run = Run.in(folder, "-e", """
                SET pig.small.input.bytes 0; SET pig.split.bytes 10000; SET pig.local.threads 2;
                a = ORDER (RANK (LOAD 'old')) BY $0;
                STORE a INTO 'out';
                b = STREAM (FOREACH (GROUP a ALL) GENERATE COUNT(a)) THROUGH `cat; find . -name part-r-00001 -delete`;
                STORE b INTO 'other';
                """);
        assertThat(run.err()).contains("cannot write 'out': its part-r-00001");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void appendingKeepsWhatAnotherWriterAdds() throws IOException {
        try (OutputStream other = Files.newOutputStream(folder.resolve("tick"), StandardOpenOption.APPEND)) {
            Run.in(folder, "-e", "sh echo 2 > more\nfs -appendToFile more tick").succeeded();
            other.write(new byte[] {'3', '\n'});
        }
        assertThat(folder.resolve("tick")).hasContent("1\n2\n3\n");
    }
}
