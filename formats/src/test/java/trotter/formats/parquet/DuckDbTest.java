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
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.engine.text.ValueText;
import trotter.formats.Folder;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Schema;
import trotter.language.value.Bag;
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

    /** The times run through an hour that Berlin skipped, one that it repeated, and a day that Samoa skipped. */
    private static final String COMMON_TYPES = """
  (i / 100 - 5)::DECIMAL(9,2) d9, (i * 1000003 / 8)::DECIMAL(18,4) d18, (-i * 1000003 / 8)::DECIMAL(30,4) d30,
    (i / 8)::DECIMAL(38,20) d38, CASE WHEN i % 9 > 0 THEN DATE '2011-06-01' + i::INT END recent,
    DATE '0001-01-01' + 7000 * i::INT far, TIMESTAMP '2024-03-30 00:00:00.123456' + INTERVAL (i * 10) MINUTE skipped,
    TIMESTAMP '2024-10-26' + INTERVAL (i * 10) MINUTE repeated, [DATE '2020-01-01' + i::INT, NULL] list,
    {a: (i / 4)::DECIMAL(7,2), b: [{c: DATE '2020-01-01', e: i}]} struct, MAP {'k': DATE '2020-01-01'} dated""";

    private static final String SMALL_INTS = ", (i % 256 - 128)::TINYINT i8, (i * 70 - 30000)::SMALLINT i16";

    private static final String TIMES = """
  , to_timestamp(1729990000 + i * 77.125) moment, TIME '01:02:03.456789' + INTERVAL (i) SECOND clock,
    (TIMESTAMP '1850-03-30 00:00:00.123456' + INTERVAL (i * 300) DAY)::TIMESTAMP_NS nanos,
    md5(i::VARCHAR)::UUID id, INTERVAL (i) DAY span""";

    private static final String PARQUET_TYPES = """
  , (i % 256)::UTINYINT u8, (65535 - i)::USMALLINT u16, (4294967295 // (i + 1))::UINTEGER u32,
    18446744073709551615::UBIGINT // (i + 1)::UBIGINT u64, '01:02:03+00'::TIMETZ zoned, to_json([i]) js""";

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

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Berlin", "Pacific/Apia"})
    void columnsKeepTheirTypes(String zone) throws SQLException {
        Folder folder = new Folder(root).set("pig.datetime.default.tz", zone);
        passThrough(folder, "ParquetStorer", "ParquetLoader", COMMON_TYPES + SMALL_INTS + TIMES + PARQUET_TYPES);
        passThrough(folder, "AvroStorage", "AvroStorage", COMMON_TYPES + TIMES);
        passThrough(folder, "OrcStorage", "OrcStorage", COMMON_TYPES + SMALL_INTS);
        assertThat(
                        query(
                                "SELECT string_agg(stats_min_value || ' ' || stats_max_value, ' ') FROM parquet_metadata('ROOT/ParquetStorer/*.parquet') WHERE path_in_schema IN ('d9', 'u32', 'u64')"))
                .isEqualTo("-5.00 -0.01 8589934 4294967295 36893488147419103 18446744073709551615");
    }

    /** Copies DuckDB's file to a format, and from that to Parquet again. */
    private void passThrough(Folder folder, String storer, String loader, String columns) throws SQLException {
        query("COPY (SELECT " + columns + " FROM range(500) t(i)) TO 'ROOT/" + storer + ".parquet'");
        copy(folder, storer + ".parquet", "ParquetLoader", storer, storer);
        copy(folder, storer, loader, storer + "-back", "ParquetStorer");
        String ours = "FROM 'ROOT/" + storer + "-back/*.parquet'";
        String theirs = "FROM 'ROOT/" + storer + ".parquet'";
        String types = "SELECT string_agg(column_name || ' ' || column_type) FROM (DESCRIBE %s)";
        assertThat(query(types.formatted(ours))).isEqualTo(query(types.formatted(theirs)));
        assertThat(query("SELECT count(*) FROM (" + theirs + " INTERSECT ALL " + ours + ")"))
                .isEqualTo("500");
    }

    private static void copy(Folder folder, String from, String loader, String to, String storer) {
        folder.store(
                to,
                using(storer),
                folder.describe(from, using(loader), Schema.UNKNOWN),
                folder.load(from, using(loader), Schema.UNKNOWN));
    }

    @Test
    void aValueThatBreaksItsColumnsTypeStopsTheStore() {
        Schema schema = Schema.of(List.of(new Field("n", FileType.of(FileType.Name.SIGNED, Byte.SIZE))));
        assertThat(Folder.failure(
                        () -> new Folder(root).store("out", using("ParquetStorer"), schema, List.of(Tuple.of(128)))))
                .contains("'128' does not fit the type that its column was loaded with", "pig.keep.file.types");
    }

    @Test
    void longListsInOnePageComeInSmallBatches() throws SQLException {
        query(
                "COPY (SELECT i, CASE WHEN i % 3 > 0 THEN i END sparse, CASE WHEN i % 200 = 0 THEN range(i % 7, 2000) END list FROM range(200000) t(i)) TO 'ROOT/in.parquet' (PARQUET_VERSION V2, ROW_GROUP_SIZE 200000)");
        long[] sums = new long[2];
        new Folder(root)
                .set("pig.memory.bytes", "200000")
                .scan("in.parquet", using("ParquetLoader"), Schema.UNKNOWN, rows -> {
                    assertThat(rows.bytes()).isLessThan(2 << 20);
                    for (int row = 0; row < rows.size(); row++) {
                        sums[0] += rows.column(1).get(row) instanceof Long value ? value * (value % 5) : 0;
                        sums[1] += rows.column(2).get(row) instanceof Bag list
                                ? list.size()
                                        * (Long) Objects.requireNonNull(
                                                list.iterator().next().get(0))
                                : 0;
                    }
                });
        assertThat(sums[0] + " " + sums[1])
                .isEqualTo(query(
                        "SELECT sum(sparse * (sparse % 5)) || ' ' || sum(len(list) * list[1]) FROM 'ROOT/in.parquet'"));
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
