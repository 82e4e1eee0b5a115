package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Partition folders pass between DuckDB and Trotter with the same values and types. */
class PartitionFoldersTest {
    /** There are more folders than a task keeps open, and their rows are scattered. */
    private static final String ROWS = """
        SELECT i AS id, repeat('x', i % 50) AS filler,
          [NULL, '', 'NULL', '../..', '/', 'a=b', '100%', '%41', 'é ü+', '{*?}', 'a' || chr(10), '007'][i % 12 + 1] AS s,
          CASE WHEN i % 5 > 0 THEN i % 5 - 3 END AS n,
          CASE WHEN i % 7 > 0 THEN DATE '2024-03-31' END AS d
        FROM range(5000) t(i)""";

    @TempDir
    Path folder;

    private String query(String sql) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            statement.execute(sql.replace("ROOT", folder.toString()));
            try (ResultSet result = statement.getResultSet()) {
                return result != null && result.next() ? result.getString(1) : "";
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, ParquetLoader, ParquetStorer, 0",
        "parquet, ParquetLoader, ParquetStorer, 20000",
        "csv, Csv, Csv, 0"
    })
    void rowsSurviveBothDirections(String format, String loader, String storer, int memory) throws Exception {
        query("COPY (" + ROWS + ") TO 'ROOT/in' (FORMAT " + format + ", PARTITION_BY (s, n, d))");
        Run run = Run.ofScript(folder, """
                SET pig.datetime.default.tz 'Europe/Berlin';
                SET pig.memory.bytes %d;
                a = LOAD 'in' USING %s();
                DESCRIBE a;
                b = ORDER a BY id;
                STORE b INTO 'out' USING %s() PARTITION BY (s, n, d);
                STORE b INTO 'flat.parquet' USING ParquetStorer('-single');
                """.formatted(memory, loader, storer), List.of())
                .succeeded();
        assertThat(run.out()).isEqualTo("a: {id: long,filler: chararray,s: chararray,n: long,d: datetime}\n");
        // DuckDB takes the quoting of all CSV files from the first, which may need none.
        String options = format.equals("csv") ? ", quote = '\"'" : "";
        for (String stored :
                List.of("read_" + format + "('ROOT/out/**/part-*'" + options + ")", "'ROOT/flat.parquet'")) {
            String rows = "SELECT id, coalesce(filler, ''), s, n, d FROM " + stored;
            assertThat(query("SELECT typeof(s) || typeof(n) || typeof(d) FROM " + stored))
                    .isEqualTo("VARCHARBIGINTDATE");
            assertThat(query("SELECT count(*) FROM (" + rows + " INTERSECT ALL " + ROWS + ")"))
                    .isEqualTo("5000");
            assertThat(query("SELECT count(*) FROM " + stored)).isEqualTo("5000");
        }
        assertThat(query("SELECT count(*) FROM glob('ROOT/out/**/part-*')")).isEqualTo("120");
    }
}
