package trotter.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.connector.Output;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;

class OutputTest {
    private static final FunctionSpec PLAIN = using("PigStorage");
    private static final FunctionSpec OVERWRITE = using("PigStorage", "\t", "-overwrite true");

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void setUp() {
        folder = new Folder(root);
    }

    private Output stage(String location, FunctionSpec storer, String value) {
        return folder.stage(location, storer, Schema.UNKNOWN, List.of(Tuple.of(value)));
    }

    private String[] names() {
        return root.toFile().list();
    }

    @Test
    void nothingShowsBeforeCommitOrAfterAbort() {
        folder.write("other/a/b", "kept\n");
        Output output = stage("deep/out", PLAIN, "new");
        assertThat(folder.dump(".", PLAIN, "")).containsExactly("(kept)");
        assertThat(folder.dump("*/*/*", PLAIN, "")).containsExactly("(kept)");
        output.abort();
        assertThat(names()).containsExactly("other");
    }

    @Test
    void theSecondOfTwoRunsDoesNotReplaceTheFirst() {
        Output first = stage("out", PLAIN, "first");
        Output second = stage("out", PLAIN, "second");
        first.commit(Settings.DEFAULTS);
        assertThat(failure(() -> second.commit(Settings.DEFAULTS))).contains("'out' already exists", "rmf out");
        assertThat(folder.dump("out", PLAIN, "")).containsExactly("(first)");
        assertThat(names()).containsExactly("out");
    }

    @Test
    void overwritingKeepsTheOldOutputUntilCommit() {
        folder.write("out/old", "old\n");
        Output output = stage("out", OVERWRITE, "new");
        assertThat(folder.dump("out", PLAIN, "")).containsExactly("(old)");
        output.commit(Settings.DEFAULTS);
        assertThat(root.resolve("out").toFile().list()).containsExactlyInAnyOrder("part-m-00000", "_SUCCESS");
        assertThat(names()).containsExactly("out");
    }

    @Test
    void oneOutputMayLieInAnother() {
        Output outer = stage("out", PLAIN, "outer");
        Output inner = stage("out/sub", PLAIN, "inner");
        outer.commit(Settings.DEFAULTS);
        inner.commit(Settings.DEFAULTS);
        assertThat(folder.dump("out", PLAIN, "")).containsExactly("(outer)", "(inner)");
    }

    @Test
    void aRunKilledBetweenItsRenamesIsRolledBack() {
        folder.write(".trotter-dead/lock", "")
                .write(".trotter-dead/new/part-m-00000", "new\n")
                .write(".trotter-dead/old/out/part-m-00000", "old\n");
        assertThat(folder.dump("out/part*", PLAIN, "")).containsExactly("(old)");
        assertThat(names()).containsExactly("out");
    }

    @Test
    void leftoversOfDeadRunsGoAndThoseOfLiveRunsStay() throws IOException {
        folder.write(".trotter-writing/lock", "").write(".trotter-writing/new/part-m-00000", "half");
        folder.write(".trotter-deleting/lock", "").write(".trotter-deleting/old/gone/part-m-00001", "half");
        folder.write(".trotter-live/lock", "").write(".trotter-live/new/part-m-00000", "half");
        try (FileChannel live = FileChannel.open(root.resolve(".trotter-live/lock"), StandardOpenOption.WRITE)) {
            live.lock();
            stage("out", PLAIN, "new").commit(Settings.DEFAULTS);
        }
        assertThat(names()).containsExactlyInAnyOrder("out", ".trotter-live");
    }

    @Test
    void placesThatCannotHoldOutputAreNamed() {
        folder.write("file", "");
        assertThat(failure(() -> stage("file/out", PLAIN, "a"))).contains("cannot write 'file/out'", "it is a file");
        assertThat(failure(() -> stage("..", OVERWRITE, "a"))).contains("working folder");
        assertThat(failure(() -> stage("", OVERWRITE, "a"))).contains("empty");
        assertThat(failure(() -> stage("out", using("JsonLoader"), "a"))).contains("JsonStorage");
        assertThat(failure(() -> stage("out", using("org.apache.pig.builtin.JSONStorage"), "a")))
                .contains("did you mean 'JsonStorage'");
        assertThat(failure(() -> stage("out", using("TrevniStorage"), "a"))).contains("not supported");
        Place place = new FileSystems(List.of()).resolve("out", "/work");
        assertThat(Folder.text(place.cannot("write", new IOException("No space left on device"))
                        .diagnostics()
                        .get(0)))
                .contains("'out'", "disk is full");
    }

    @Test
    void csvPointsOutFormulasThatItMayNotEscape() {
        folder.set("pig.csv.escape.formulas", "false")
                .store(
                        "out",
                        using("CSVExcelStorage"),
                        Folder.schema("a, b"),
                        List.of(Tuple.of("-5", "=A1"), Tuple.of("@ada", "+SUM(A1)")));
        assertThat(folder.warnings())
                .contains("2x", "'b'", "'=A1'", "SET pig.csv.escape.formulas true")
                .doesNotContain("'a'");
        assertThat(folder.dump("out", using("CSVLoader"), "")).containsExactly("(-5,=A1)", "(@ada,+SUM(A1))");
    }

    @Test
    void csvEscapesFormulas() {
        folder.store(
                "out",
                using("CSVExcelStorage"),
                Folder.schema("a, b"),
                List.of(
                        Tuple.of("-5.5e3", "=A1,\"x\""),
                        Tuple.of("@ada", "+1+A1"),
                        Tuple.of("\t=A1", -7),
                        Tuple.of(null, "-")));
        assertThat(folder.warnings()).isEmpty();
        assertThat(folder.dump("out", using("CSVLoader"), ""))
                .containsExactly("(-5.5e3,=A1,\"x\")", "(@ada,+1+A1)", "(\t=A1,-7)", "(,-)");
        assertThat(folder.set("pig.csv.escape.formulas", "false").dump("out", using("CSVLoader"), ""))
                .containsExactly("(-5.5e3,'=A1,\"x\")", "('@ada,'+1+A1)", "('\t=A1,-7)", "(,-)");
    }

    @Test
    void valuesThatWouldMoveColumnsStopTheStore() {
        Schema schema = Folder.schema("a, b");
        for (Tuple row : List.of(Tuple.of("x\ty", 1), Tuple.of(1, "x\ny"), Tuple.of("x\r", 1))) {
            List<Tuple> rows =
                    new ArrayList<>(Collections.nCopies(99, Tuple.of("long enough to fill some words", "b")));
            rows.add(20, row);
            assertThat(failure(() -> folder.store("out", PLAIN, schema, rows)))
                    .contains("CSVExcelStorage", "pig.checks.store");
        }
        assertThat(names()).isEmpty();
        folder.store("last", PLAIN, schema, List.of(Tuple.of(1, "x\ty")));
        assertThat(folder.warnings()).contains("'b'", "'x\\ty'");
        folder.store("only", PLAIN, Schema.UNKNOWN, List.of(Tuple.of("x\ty")));
        assertThat(folder.warnings()).isEmpty();
    }
}
