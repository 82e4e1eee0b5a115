package trotter.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.language.value.Tuple;

/** A table with a log is not the sum of its files. */
class TableFoldersTest {
    @TempDir
    Path root;

    private Folder withRowIn(String location, String storer) {
        Folder folder = new Folder(root);
        folder.store(location, using(storer), Folder.schema("n:int"), List.of(Tuple.of(1)));
        return folder;
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, a Delta",
        "metadata/v1.metadata.json, an Iceberg",
        "metadata/00001-9c12d441-03fe-4693-9a96-a0705ddf69c1.gz.metadata.json, an Iceberg",
        ".hoodie/hoodie.properties, a Hudi"
    })
    void everyWayIntoATableStopsExceptNamingAFile(String log, String kind) {
        Folder folder = withRowIn("db/t/data/day=1", "ParquetStorer").write("db/t/" + log, "{}");
        for (String location : List.of("db", "db/t", "db/*", "db/t/data", "db/t/data/day=1", "db/t/*/*/*.parquet")) {
            assertThat(Folder.failure(() -> folder.dump(location, using("ParquetLoader"), "")))
                    .as(location)
                    .contains("'db/t' is " + kind + " table");
        }
        assertThat(folder.dump("db/t/data/day=1/part-m-00000.parquet", using("ParquetLoader"), ""))
                .containsExactly("(1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta_0000001_0000001_0000", "delete_delta_0000002_0000005_v0000123"})
    void aTransactionalHiveTableStops(String delta) {
        Folder folder = withRowIn("t/" + delta, "OrcStorage");
        assertThat(Folder.failure(() -> folder.dump("t", using("OrcStorage"), "")))
                .contains("'t' is a transactional Hive table");
    }

    @Test
    void aTableOfTextStopsAndItsLogCanBeRead() {
        Folder folder = withRowIn("t/data", "PigStorage").write("t/metadata/v1.metadata.json", "{}");
        for (String loader : List.of("PigStorage", "TextLoader", "CSVExcelStorage")) {
            assertThat(Folder.failure(() -> folder.dump("t/data", using(loader), "")))
                    .as(loader)
                    .contains("'t' is an Iceberg table");
        }
        assertThat(folder.dump("t/metadata/*.json", using("TextLoader"), "")).containsExactly("({})");
    }

    @Test
    void foldersThatOnlyLookAlikeAreRead() {
        Folder folder = withRowIn("data/delta_20240101_20240102", "OrcStorage")
                .write("metadata/sales.metadata.json", "{}")
                .write("beside/_delta_log/0.json", "{}");
        assertThat(folder.dump("data", using("OrcStorage"), "")).containsExactly("(1)");
        assertThat(withRowIn("beside/_exports/a", "OrcStorage").dump("beside/_exports/a", using("OrcStorage"), ""))
                .containsExactly("(1)");
    }
}
