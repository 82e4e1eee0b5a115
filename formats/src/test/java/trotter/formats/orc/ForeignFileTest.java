package trotter.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.catalog.FunctionSpec;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;

/** Reads files from ORC's C++ writer, made by {@code pyarrow.orc.write_table} from the values that are expected here. */
class ForeignFileTest {
    @TempDir
    Path root;

    private Folder folder() throws IOException {
        return folder("from-arrow.orc");
    }

    private Folder folder(String sample) throws IOException {
        try (InputStream in = getClass().getResourceAsStream(sample)) {
            return new Folder(root).set("pig.datetime.default.tz", "UTC").write("in.orc", in.readAllBytes());
        }
    }

    @Test
    void nestedValuesDecimalsAndEarlyDatesAreKept() throws IOException {
        assertThat(folder().dump("in.orc", Folder.using("OrcStorage"), ""))
                .containsExactly(
                        "(1,12.5,12345678901234567890.123456,2024-03-05T07:08:09.123456Z,2024-07-05T07:08:09.000Z,"
                                + "2024-02-29T00:00:00.000Z,(Zoë,{(a),()}),{(1,1.5),(2,)},[k#1],true)",
                        "(2,,100,1969-12-31T23:59:58.500Z,1900-01-01T00:00:00.000Z,1500-01-01T00:00:00.000Z,,,[],false)",
                        "(3,-0.05,,,,,(,{}),{},,)");
    }

    @Test
    void aNullStructInAListSurvivesACopy() throws IOException {
        Folder folder = folder("null_struct_in_list.orc");
        FunctionSpec orc = Folder.using("OrcStorage");
        folder.store(
                "out", orc, folder.describe("in.orc", orc, Schema.UNKNOWN), folder.load("in.orc", orc, Schema.UNKNOWN));
        assertThat(folder.dump("in.orc,out", orc, "")).containsExactly("({(1,x),,(,)})", "()", "({(1,x),,(,)})", "()");
    }

    @Test
    void aWrongTotalOfRowsIsIgnored() throws IOException {
        Folder folder = new Folder(root);
        folder.store(
                "out",
                Folder.using("OrcStorage", "-c NONE"),
                Folder.schema("n:int"),
                Collections.nCopies(77, Tuple.of(1)));
        byte[] file = Files.readAllBytes(root.resolve("out/part-m-00000"));
        // The total is the footer's sixth field.
        file[new String(file, StandardCharsets.ISO_8859_1).lastIndexOf("\060" + (char) 77) + 1] = 0;
        assertThat(folder.write("in", file).dump("in", Folder.using("OrcStorage"), ""))
                .hasSize(77);
    }

    @Test
    void aLoaderOfTextNamesTheFormat() throws IOException {
        Folder folder = folder();
        assertThat(Folder.failure(() -> folder.dump("in.orc", Folder.using("PigStorage"), "")))
                .contains("USING OrcStorage()");
    }
}
