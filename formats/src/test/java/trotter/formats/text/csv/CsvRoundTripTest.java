package trotter.formats.text.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.catalog.FunctionSpec;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Values come back whole, wherever a file is cut, and DuckDB reads them too. */
class CsvRoundTripTest {
    @TempDir
    Path root;

    private static String text(Random random, int most, String... pieces) {
        return random.ints(random.nextInt(most), 0, pieces.length)
                .mapToObj(piece -> pieces[piece])
                .collect(Collectors.joining());
    }

    private static Tuple row(@Nullable Object... fields) {
        return new Tuple(fields);
    }

    private static List<List<@Nullable Object>> fields(List<Tuple> rows) {
        return rows.stream().map(row -> Arrays.asList(row.fields())).toList();
    }

    @Test
    void quotesOfEveryKindAtEverySplitSize() {
        Random random = new Random(1);
        Folder folder = new Folder(root);
        for (int round = 0; round < 60; round++) {
            boolean escapes = round % 3 == 0;
            String delimiter = round % 5 == 0 ? "§" : ",";
            StringBuilder file = new StringBuilder("a" + delimiter + "b" + delimiter + "c");
            List<Tuple> rows = new ArrayList<>();
            for (int row = 0; row < (round < 56 ? 6 : 60); row++) {
                String quoted = text(
                        random, 30, "a", ",", "§", "\"", "\n", "\r\n", "\\", " ", round < 56 ? "" : "x\n".repeat(2000));
                String bare = "x" + text(random, 4, "\"", "a", "\\");
                file.append(text(random, 3, "\n", "\r\n", "\r") + "\n")
                        .append(String.join(
                                delimiter,
                                bare,
                                " ".repeat(row % 2)
                                        + '"'
                                        + (escapes
                                                ? quoted.replace("\\", "\\\\").replace("\"", "\\\"")
                                                : quoted.replace("\"", "\"\""))
                                        + '"',
                                Integer.toString(row)));
                rows.add(row(bare, quoted, (long) row));
            }
            folder.write("in", file.toString());
            FunctionSpec csv = using("Csv", escapes ? "-escape \\" : "", round % 5 == 0 ? "-delimiter §" : "");
            for (int size : round < 56 ? new int[] {1, 7, 50, 1000} : new int[] {9000, 40_000, 1 << 20}) {
                assertThat(fields(folder.splitting(size).load("in", csv, Schema.UNKNOWN)))
                        .as("round " + round + " size " + size)
                        .isEqualTo(fields(rows));
            }
        }
    }

    @Test
    void storedTextComesBack() {
        Random random = new Random(2);
        Folder folder = new Folder(root);
        for (int round = 0; round < 200; round++) {
            int width = 1 + round % 3;
            List<Tuple> rows = new ArrayList<>();
            for (int row = 0; row < 1 + round % 7; row++) {
                @Nullable Object[] values = new Object[width];
                Arrays.setAll(
                        values,
                        i -> random.nextInt(4) == 0 && (i > 0 || width == 1)
                                ? null
                                : text(
                                        random, 4, "x", " ", ",", ";", "|", "\t", "\"", "\n", "\r", "=", "'", "# ",
                                        "NA", "é"));
                rows.add(row(values));
            }
            Schema schema = Folder.schema(String.join(
                    ", ", List.of("a:chararray", "b:chararray", "c:chararray").subList(0, width)));
            FunctionSpec csv = using("Csv", round % 2 == 0 ? "" : "-null NA");
            folder.store("out" + round, csv, schema, rows);
            assertThat(fields(folder.load("out" + round, csv, Schema.UNKNOWN)))
                    .as("round " + round)
                    .isEqualTo(fields(rows));
        }
    }

    @Test
    void duckDbReadsTheSameValuesAndTypes() throws SQLException {
        Random random = new Random(3);
        List<Tuple> rows = new ArrayList<>(List.of(row(null, null, null, null, null)));
        for (double special : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, 1e300, 1e-300, 1e7, 1e-4}) {
            rows.add(row(-1L, special, " a ", null, null));
        }
        for (int i = 0; i < 300; i++) {
            rows.add(row(
                    random.nextLong() >> random.nextInt(64),
                    random.nextGaussian() * Math.pow(10, random.nextInt(-12, 25)),
                    "x" + text(random, 6, ",", "\"", "\n", " ", ";", "é", "'"),
                    random.nextBoolean(),
                    Timestamp.ofMicros(random.nextLong(1L << 51), DateTimeZone.UTC)));
        }
        Folder folder = new Folder(root).set("pig.datetime.default.tz", "UTC");
        folder.store("out", using("Csv"), Folder.schema("n:long, x:double, t:chararray, b:boolean, at:datetime"), rows);
        assertThat(fields(folder.load("out", using("Csv"), Schema.UNKNOWN))).isEqualTo(fields(rows));
        List<Tuple> read = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(
                        "SELECT n, x, t, b, epoch_us(\"at\") FROM read_csv('" + root + "/out/part-*')")) {
            while (result.next()) {
                read.add(row(
                        result.getObject(1),
                        result.getObject(2),
                        result.getObject(3),
                        result.getObject(4),
                        result.getObject(5) instanceof Long micros
                                ? Timestamp.ofMicros(micros, DateTimeZone.UTC)
                                : null));
            }
        }
        assertThat(fields(read)).isEqualTo(fields(rows));
    }

    @Test
    void storesPlainNamesPlainNumbersAndNoFormula() throws IOException {
        Folder folder = new Folder(root);
        Schema schema = Schema.of(List.of(
                new Field("a::id", SimpleType.LONG),
                new Field("b::id", SimpleType.DOUBLE),
                new Field("b::c::note", SimpleType.CHARARRAY),
                new Field(null, SimpleType.BIGDECIMAL),
                new Field("day", SimpleType.DATETIME)));
        List<Tuple> rows = List.of(
                row(-5L, -1.25e-5, "=1+1", new BigDecimal("-1E+3"), Timestamp.ofMillis(0, DateTimeZone.UTC)),
                row(null, 1e10, "-7", null, null));
        folder.store("out", using("Csv"), schema, rows);
        assertThat(Files.readString(root.resolve("out/part-m-00000"))).isEqualTo("""
                a::id,b::id,note,$3,day
                -5,-0.0000125,"'=1+1",-1000,1970-01-01T00:00:00.000Z
                ,10000000000.0,-7,,
                """);
        folder.store(
                "other",
                using("Csv", "-noheader -delimiter ; -decimal , -dateformat dd.MM.yyyy -null -"),
                schema,
                rows);
        assertThat(Files.readString(root.resolve("other/part-m-00000"))).isEqualTo("""
                -5;-0,0000125;"'=1+1";-1000;01.01.1970
                -;10000000000,0;-7;-;-
                """);
    }
}
