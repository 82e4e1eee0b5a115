package trotter.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.joda.time.DateTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.engine.vector.Vector;
import trotter.formats.Folder;
import trotter.formats.schema.ColumnNames;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.IsNull;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Files that are easily misread. The samples are from pyarrow, DuckDB, and Spark 4.3 running in New York. */
class OtherWritersTest {
    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void open() {
        folder = new Folder(root).set("pig.datetime.default.tz", "UTC");
    }

    private String sample(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream(name + ".parquet")) {
            folder.write(name, in.readAllBytes());
        }
        return name;
    }

    private List<String> dump(String location, String... arguments) {
        return folder.dump(location, using("ParquetLoader", arguments), "");
    }

    private Schema describe(String location) {
        return folder.describe(location, using("ParquetLoader"), Schema.UNKNOWN);
    }

    @SafeVarargs
    private void write(String field, Consumer<Group>... rows) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message m { " + field + " }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(root.resolve("in")))
                .withType(type)
                .build()) {
            for (Consumer<Group> filler : rows) {
                Group row = new SimpleGroup(type);
                filler.accept(row);
                writer.write(row);
            }
        }
    }

    private void changeFooter(String name, Consumer<FileMetaData> change) throws IOException {
        byte[] file = Files.readAllBytes(root.resolve(name));
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        int start = file.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, length));
        change.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - start)
                .array());
        out.write(file, file.length - 4, 4);
        folder.write(name, out.toByteArray());
    }

    @Test
    void textThatSharesPrefixesComesInSmallBatches() throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message m { optional binary s (STRING); }");
        IntFunction<String> text = n -> "x".repeat(n < 3000 ? n % 23 : 30_000 + n % 5) + n / 3;
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(root.resolve("in")))
                .withType(type)
                .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_2_0)
                .withDictionaryEncoding(false)
                .build()) {
            for (int n = 0; n < 4000; n++) {
                writer.write(n % 7 == 0 ? new SimpleGroup(type) : new SimpleGroup(type).append("s", text.apply(n)));
            }
        }
        int[] done = {0};
        folder.scan("in", using("ParquetLoader"), Schema.UNKNOWN, rows -> {
            int[] some =
                    IntStream.range(0, rows.size()).filter(row -> row % 5 > 1).toArray();
            Vector picked = rows.select(some, some.length).column(0);
            for (int i = 0; i < some.length; i++) {
                int n = done[0] + some[i];
                assertThat(picked.get(i)).isEqualTo(n % 7 == 0 ? null : text.apply(n));
            }
            assertThat(rows.column(0).bytes()).isLessThan(12 << 20);
            done[0] += rows.size();
        });
        assertThat(done[0]).isEqualTo(4000);
    }

    @Test
    void halvesAreFloats() throws IOException {
        assertThat(describe(sample("float16"))).hasToString("{c: float}");
        assertThat(dump("float16")).containsExactly("(1.5)", "(-2.0)", "(0.25)");
        write(
                "required fixed_len_byte_array(2) h (FLOAT16);",
                half(0x0001),
                half(0x7BFF),
                half(0x8000),
                half(0xFC00),
                half(0x7E00));
        assertThat(dump("in")).containsExactly("(5.9604645E-8)", "(65504.0)", "(-0.0)", "(-Infinity)", "(NaN)");
    }

    private static Consumer<Group> half(int bits) {
        return row -> row.append("h", Binary.fromConstantByteArray(new byte[] {(byte) bits, (byte) (bits >> 8)}));
    }

    @Test
    void anInfiniteTimestampIsNullAndAnEvent() throws IOException {
        assertThat(dump(sample("duckdb_infinity"))).containsExactly("()", "()");
        assertThat(folder.warnings()).startsWith("1x an infinite date or timestamp");
        folder.set("pig.checks.values", "stop");
        assertThat(Folder.failure(() -> dump("duckdb_infinity"))).contains("infinite", "'duckdb_infinity'");
    }

    @Test
    void statisticsDoNotHideTheNullOfAnInfiniteDate() throws IOException {
        write("required int32 d (DATE);", row -> row.append("d", 0), row -> row.append("d", -Integer.MAX_VALUE));
        folder.hinting(new IsNull(new Column(0, SimpleType.DATETIME)));
        assertThat(dump("in")).containsExactly("(1970-01-01T00:00:00.000Z)", "()");
    }

    @Test
    void theLatestTimestampsOfPandasAndPigAreNotInfinite() throws IOException {
        write("required int64 t (TIMESTAMP(NANOS,true));", row -> row.append("t", Long.MAX_VALUE));
        assertThat(dump("in")).containsExactly("(2262-04-11T23:47:16.854775Z)");
        folder.store(
                "out",
                using("ParquetStorer"),
                Folder.schema("t:datetime"),
                List.of(Tuple.of(Timestamp.of(new DateTime(Long.MAX_VALUE)))));
        assertThat(dump("out")).containsExactly("(292278994-08-17T07:12:55.807Z)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark-legacy-int96", "spark-legacy-micros"})
    void sparksLegacyCalendarGivesTheSameValuesAsItsPresentOne(String name) throws IOException {
        assertThat(dump(sample(name)))
                .isEqualTo(dump(sample("spark-proleptic")))
                .hasSize(12)
                .contains("(-0044-03-15T00:00:00.000Z,-0044-03-15T16:56:02.000Z,-0044-03-15T12:00:00.000Z)");
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.spark.sql.parquet.row.metadata, {}, 0001-01-01, 0001-01-01",
        "org.apache.spark.version, 2.4.8, 0001-01-01, 0001-01-01",
        "org.apache.spark.version, 3.0.3, 0000-12-30, 0001-01-01",
        "org.apache.spark.version, 3.1.1, 0000-12-30, 0000-12-30",
        "org.apache.spark.legacyDateTime, , 0001-01-01, 0000-12-30",
        "org.apache.spark.legacyINT96, , 0000-12-30, 0001-01-01",
        "writer.date.proleptic, false, 0001-01-01, 0000-12-30",
        "other, 2.4.8, 0000-12-30, 0000-12-30"
    })
    void theMetadataChoosesTheCalendar(String key, String value, String date, String int96) throws IOException {
        write(
                "required int32 d (DATE); required int96 t;",
                row -> row.append("d", -719_164).append("t", new NanoTime(2_440_588 - 719_164, 0)));
        changeFooter("in", footer -> footer.setKey_value_metadata(List.of(new KeyValue(key).setValue(value))));
        assertThat(dump("in")).containsExactly("(" + date + "T00:00:00.000Z," + int96 + "T00:00:00.000Z)");
    }

    @ParameterizedTest
    @CsvSource({
        "America/Sao_Paulo, 2017-10-15, -02:00",
        "Asia/Beirut, 2017-03-26, +03:00",
        "Atlantic/Azores, 2017-03-26, Z"
    })
    void aDayWithoutAMidnightStartsAtOne(String zone, LocalDate day, String offset) throws IOException {
        write("required int32 d (DATE);", row -> row.append("d", (int) day.toEpochDay()));
        folder.set("pig.datetime.default.tz", zone);
        assertThat(dump("in")).containsExactly("(" + day + "T01:00:00.000" + offset + ")");
    }

    @Test
    void aFilterFindsALegacyDate() throws IOException {
        folder.hinting(new Comparison(
                Comparison.Operator.EQUAL,
                new Column(0, SimpleType.DATETIME),
                new Constant(Timestamp.of(DateTime.parse("0001-01-01T00:00Z")), SimpleType.DATETIME)));
        assertThat(dump(sample("spark_legacy_dates"))).containsExactly("(0001-01-01T00:00:00.000Z)");
    }

    @Test
    void farInt96ValuesAreRightWhetherOrNotTheWriterOverflowed() throws IOException {
        long dayMicros = 86_400_000_000L;
        long micros = 9_089_380_393_200_000_000L;
        long overflowed = micros + 2_440_588 * dayMicros;
        write(
                "required int96 t;",
                row -> row.append("t", new NanoTime((int) (overflowed / dayMicros), overflowed % dayMicros * 1000)),
                row -> row.append(
                        "t", new NanoTime((int) (micros / dayMicros) + 2_440_588, micros % dayMicros * 1000)));
        assertThat(dump("in")).containsExactly("(290000-12-30T23:00:00.000Z)", "(290000-12-30T23:00:00.000Z)");
    }

    @Test
    void aNullStructInAListSurvivesACopy() throws IOException {
        List<String> expected = List.of("({(1,x),,(,)})", "()");
        assertThat(dump(sample("null_struct_in_list"))).isEqualTo(expected);
        List<Tuple> rows = folder.load("null_struct_in_list", using("ParquetLoader"), Schema.UNKNOWN);
        folder.store("out", using("ParquetStorer"), describe("null_struct_in_list"), rows);
        assertThat(dump("out")).isEqualTo(expected);
    }

    @Test
    void aColumnOfOnlyNullsTakesTheTypeThatAnotherFileHas() throws IOException {
        assertThat(describe(sample("only-nulls")))
                .hasToString("{id: long,n: bytearray,l: {(bytearray)},s: (a: bytearray),e: {(bytearray)},f: double}");
        List<String> rows = List.of("(1,,{},(),{},)", "(2,{(1)},{(1,2)},(x),{(z)},t)");
        for (String both : List.of("only-nulls," + sample("with-values"), "with-values,only-nulls")) {
            assertThat(describe(both))
                    .hasToString(
                            "{id: long,n: {(long)},l: {(p: long,q: long)},s: (a: chararray),e: {(chararray)},f: chararray}");
            assertThat(dump(both)).containsExactlyInAnyOrderElementsOf(rows);
        }
        assertThat(dump(sample("no-columns") + ",with-values")).containsExactly(rows.get(1));
    }

    @Test
    void namesBecomeUsableAndPickTheirOwnColumns() throws IOException {
        assertThat(describe(sample("names")))
                .hasToString("{a: long,a_1: long,long,名前: long," + ColumnNames.usable("order")
                        + ": long,a_b_5: long,s: (z: {(a_b: long)},x_y: long)," + "a_b: long,index_level_0: long}");
        assertThat(dump("names,names")).containsExactly("(1,2,3,4,5,6,({(2)},1),7,8)", "(1,2,3,4,5,6,({(2)},1),7,8)");
        assertThat(dump("names", "a_b, a_b_5:double, index_level_0")).containsExactly("(7,6.0,8)");
        assertThat(dump("names", "a_1")).containsExactly("(2)");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 99})
    void aWrongTotalOfRowsIsIgnoredButAWrongRowGroupIsNot(long count) throws IOException {
        changeFooter(sample("float16"), footer -> footer.setNum_rows(count));
        assertThat(dump("float16")).hasSize(3);
        changeFooter(sample("float16"), footer -> footer.getRow_groups().get(0).setNum_rows(count));
        assertThat(Folder.failure(() -> dump("float16"))).contains("do not add up");
    }

    @Test
    void faultyStatisticsSkipNoRow() throws IOException {
        write("required int32 n;", row -> row.append("n", 5));
        folder.hinting(new Comparison(
                Comparison.Operator.EQUAL, new Column(0, SimpleType.INT), new Constant(5, SimpleType.INT)));
        for (Statistics faulty : List.of(
                new Statistics(),
                new Statistics().setMin_value(new byte[0]).setMax_value(new byte[] {1}),
                new Statistics().setMin_value(new byte[] {9, 0, 0, 0}).setMax_value(new byte[] {1, 0, 0, 0}),
                new Statistics().setMin(new byte[] {8, 0, 0, 0}).setMax(new byte[] {9, 0, 0, 0}))) {
            changeFooter(
                    "in",
                    footer -> footer.getRow_groups()
                            .get(0)
                            .getColumns()
                            .get(0)
                            .getMeta_data()
                            .setStatistics(faulty));
            assertThat(dump("in")).as(faulty.toString()).containsExactly("(5)");
        }
    }
}
