package trotter.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.engine.text.ValueText;
import trotter.formats.Folder;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;

/** Parquet files pass between DuckDB and Trotter unchanged. */
class DuckDbTest {
    private static final String ROWS = """
  SELECT i::INT n, i % 3 = 0 b, CASE WHEN i % 5 > 0 THEN i * 3000000000 END l, (i / 8)::FLOAT f, i / 7 d,
    'é' || i % 9 few, CASE WHEN i % 4 > 0 THEN 'text ' || i END many, (i / 100)::DECIMAL(9,2) small,
    (-i * 1000003 / 8)::DECIMAL(30,4) big, to_timestamp(i * 7777.125 - 1e7) moment,
    CASE WHEN i % 7 > 0 THEN range(i % 4) END list, [[i, NULL], [], NULL] lists,
    CASE WHEN i % 6 > 0 THEN {x: i, inside: [{y: 'a', z: i % 2}]} END struct, MAP {'k': i, 'z': NULL} map
  FROM range(9000) t(i)""";

    @TempDir
    Path root;

    private String query(String... statements) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            for (String sql : statements) {
                statement.execute(sql.replace("ROOT", root.toString()));
            }
            try (ResultSet result = statement.getResultSet()) {
                return result != null && result.next() ? result.getString(1) : null;
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PARQUET_VERSION V1, COMPRESSION snappy",
                "PARQUET_VERSION V2, COMPRESSION zstd",
                "COMPRESSION gzip",
                "COMPRESSION brotli",
                "COMPRESSION lz4_raw"
            })
    void rowsSurviveBothDirections(String options) throws SQLException {
        query("COPY (" + ROWS + ") TO 'ROOT/in.parquet' (ROW_GROUP_SIZE 2048, " + options + ")");
        Folder folder = new Folder(root).splitting(30_000).set("pig.batch.rows", "500");
        Schema schema = folder.describe("in.parquet", using("ParquetLoader"), Schema.UNKNOWN);
        List<Tuple> rows = folder.load("in.parquet", using("ParquetLoader"), Schema.UNKNOWN);
        assertThat(ValueText.of(rows.get(2)))
                .isEqualTo(
                        "(2,false,6000000000,0.25,0.2857142857142857,é2,text 2,0.02,-250000.7500,1969-09-07T10:32:34.250Z,{(0),(1)},{({(2),()}),({}),()},(2,{(a,0)}),[k#2,z#])");
        folder.store("out", using("ParquetStorer"), schema, rows);
        assertThat(
                        query(
                                "CREATE VIEW ours AS FROM 'ROOT/out/*.parquet'",
                                "CREATE VIEW theirs AS " + ROWS,
                                "SELECT (SELECT count(*) FROM ours) || ' ' || count(*) FROM (FROM theirs EXCEPT ALL FROM ours)"))
                .isEqualTo("9000 0");
    }

    @Test
    void typesThatPigLacksGetTheNearestOne() throws SQLException {
        query("""
   COPY (SELECT 200::UTINYINT a, 4000000000::UINTEGER b, 18446744073709551615::UBIGINT c, DATE '2024-03-05' d,
     TIMESTAMP '2024-03-05 07:08:09.123456' e, '00112233-4455-6677-8899-aabbccddeeff'::UUID f, 'raw'::BLOB g,
     MAP {1: 'one'} h) TO 'ROOT/in.parquet'""");
        Folder folder = new Folder(root).set("pig.datetime.default.tz", "+02:00");
        assertThat(folder.describe("in.parquet", using("ParquetLoader"), Schema.UNKNOWN))
                .hasToString(
                        "{a: int,b: long,c: biginteger,d: datetime,e: datetime,f: chararray,g: bytearray,h: map[chararray]}");
        assertThat(folder.dump("in.parquet", using("ParquetLoader"), ""))
                .containsExactly(
                        "(200,4000000000,18446744073709551615,2024-03-05T00:00:00.000+02:00,2024-03-05T07:08:09.123456+02:00,00112233-4455-6677-8899-aabbccddeeff,raw,[1#one])");
        assertThat(folder.dump("in.parquet", using("parquet.pig.ParquetLoader", "b, a:double"), ""))
                .containsExactly("(4000000000,200.0)");
    }

    @Test
    void onlyTheNeededLeavesOfNestedFieldsAreRead() throws SQLException {
        query("COPY (SELECT {x: 1, y: 2} s, [{p: 3, q: 4}, {p: 5, q: 6}] b) TO 'ROOT/in.parquet'");
        RequiredColumns second = RequiredColumns.ofField(1, RequiredColumns.WHOLE);
        assertThat(new Folder(root)
                        .needing(RequiredColumns.ofField(0, second).union(RequiredColumns.ofField(1, second)))
                        .dump("in.parquet", using("ParquetLoader"), ""))
                .containsExactly("((,2),{(,4),(,6)})");
    }
}
