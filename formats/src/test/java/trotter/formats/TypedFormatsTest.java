package trotter.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joda.time.DateTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.plan.RequiredColumns;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Bag;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** What Avro, Parquet and ORC have in common. */
class TypedFormatsTest {
    private static final String ANY_TEXT = "ab é😀\t\n,\0";

    enum Typed {
        AVRO("AvroStorage", "AvroStorage", ".avro"),
        PARQUET("ParquetLoader", "org.apache.parquet.pig.ParquetStorer", ".parquet"),
        ORC("OrcStorage", "OrcStorage", "");
        final String loader;
        final String storer;
        final String part;

        Typed(String loader, String storer, String extension) {
            this.loader = loader;
            this.storer = storer;
            this.part = "/part-m-00000" + extension;
        }
    }

    @TempDir
    Path root;

    private Folder folder;

    @BeforeEach
    void open() {
        folder = new Folder(root);
    }

    private void store(Typed format, String name, String schema, Tuple... rows) {
        folder.store(name, using(format.storer), Folder.schema(schema), List.of(rows));
    }

    private List<String> dump(Typed format, String location, String declared) {
        return folder.dump(location, using(format.loader), declared);
    }

    @ParameterizedTest
    @EnumSource(Typed.class)
    void randomNestedRowsComeBack(Typed format) {
        Random random = new Random(format.ordinal());
        RoundTripTest.Maker maker = new RoundTripTest.Maker(random, ANY_TEXT, ANY_TEXT, false, true);
        for (int round = 0; round < 30; round++) {
            Schema schema = maker.schema(3);
            List<Tuple> rows = IntStream.range(0, round == 0 ? 0 : round % 10 == 1 ? 3000 : 40)
                    .mapToObj(row -> (Tuple) changed(
                            maker.row(schema, true),
                            value -> value instanceof BigDecimal decimal
                                    ? decimal.remainder(BigDecimal.TEN.pow(20)).setScale(18, RoundingMode.DOWN)
                                    : value instanceof Timestamp time && format == Typed.AVRO
                                            ? time.withMicros(0)
                                            : value))
                    .toList();
            folder.splitting(round % 2 == 0 ? 1000 : 20_000)
                    .set("pig.batch.rows", round % 3 == 0 ? "3" : "2048")
                    .set("parquet.block.size", "20000")
                    .set(
                            "parquet.compression",
                            List.of("", "gzip", "zstd", "lz4_raw", "uncompressed")
                                    .get(round % 5))
                    .set("mapred.output.compress", "true")
                    .set(
                            "avro.output.codec",
                            List.of("null", "deflate", "snappy", "bzip2", "zstandard")
                                    .get(round % 5));
            folder.store(
                    "out" + round,
                    format == Typed.ORC
                            ? using(
                                    "OrcStorage",
                                    "-s 20000 -b 4096 -c "
                                            + List.of("NONE", "ZLIB", "SNAPPY", "LZ4", "ZSTD")
                                                    .get(round % 5))
                            : using(format.storer),
                    schema,
                    rows);
            assertThat(folder.load("out" + round, using(format.loader), Schema.UNKNOWN))
                    .as(schema.toString())
                    .isEqualTo(rows.stream()
                            .map(row -> changed(
                                    row,
                                    value -> value instanceof BigInteger whole
                                            ? new BigDecimal(whole)
                                            : value instanceof Timestamp time && format == Typed.AVRO
                                                    ? (Object) time.millis()
                                                    : value))
                            .toList());
        }
    }

    private static Object changed(Object value, UnaryOperator<Object> change) {
        if (value instanceof Tuple tuple) {
            return new Tuple(Arrays.stream(tuple.fields())
                    .map(field -> changed(field, change))
                    .toArray());
        }
        if (value instanceof Bag.Listed bag) {
            return Bag.of(
                    bag.rows().stream().map(row -> (Tuple) changed(row, change)).toList());
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, changed(item, change)));
            return copy;
        }
        return change.apply(value);
    }

    @ParameterizedTest
    @EnumSource(Typed.class)
    void filesAreMatchedByNameOrRefused(Typed format) {
        store(format, "a", "id:int, name:chararray", Tuple.of(1, "Ada"));
        store(format, "b", "name:chararray, city:chararray, id:long", Tuple.of("Bo", "Lima", 3000000000L));
        store(format, "c", "id:chararray", Tuple.of("x"));
        store(format, "d", "other:int", Tuple.of(1));
        assertThat(folder.describe("{a,b}", using(format.loader), Schema.UNKNOWN))
                .hasToString("{id: long,name: chararray,city: chararray}");
        assertThat(dump(format, "a,b", "")).containsExactly("(1,Ada,)", "(3000000000,Bo,Lima)");
        assertThat(dump(format, "a", "n:double, who")).containsExactly("(1.0,Ada)");
        assertThat(Folder.failure(() -> dump(format, "a,c", "")))
                .contains("'c" + format.part + "'", "'id' is chararray");
        assertThat(Folder.failure(() -> dump(format, "a,d", ""))).contains("no field has the same name");
        folder.needing(RequiredColumns.ofField(1, RequiredColumns.WHOLE));
        assertThat(dump(format, "a,b", "")).containsExactly("(,Ada,)", "(,Bo,)");
        folder.needing(RequiredColumns.NO_FIELDS);
        assertThat(dump(format, "a,b", "")).containsExactly("(,,)", "(,,)");
    }

    @ParameterizedTest
    @EnumSource(Typed.class)
    void nothingIsStoredWithSilentLoss(Typed format) {
        assertThat(Folder.failure(() -> store(format, "a", "d:bigdecimal", Tuple.of(new BigDecimal("1e-19")))))
                .contains("must be rounded", "pig.checks.store");
        assertThat(Folder.failure(() -> store(format, "a", "d:bigdecimal", Tuple.of(new BigDecimal("1e20")))))
                .contains("too many digits");
        assertThat(Folder.failure(() -> store(format, "a", "n:int", Tuple.of(3000000000L))))
                .contains("'3000000000' does not fit");
        assertThat(Folder.failure(() -> store(format, "a", "t:tuple", Tuple.of(Tuple.of(1)))))
                .contains("'t'", "no schema");
        store(format, "a", "d:bigdecimal, untyped, m:map", Tuple.of(new BigDecimal("1.50"), 7, Map.of("k", 2.5)));
        assertThat(dump(format, "a", "")).containsExactly("(1.5,7,[k#2.5])");
    }

    @ParameterizedTest
    @EnumSource(
            value = Typed.class,
            names = {"PARQUET", "ORC"})
    void momentsSurviveAnyZoneAndAge(Typed format) {
        List<Tuple> rows = Stream.of(
                        "2024-10-27T00:30:00Z",
                        "2024-10-27T01:30:00Z",
                        "1969-12-31T23:59:58.5Z",
                        "1969-12-31T23:59:59.5Z",
                        "1500-03-01T00:00:00.001Z")
                .map(time -> Tuple.of(Timestamp.of(DateTime.parse(time))))
                .toList();
        folder.set("pig.datetime.default.tz", "Europe/Oslo")
                .store("a", using(format.storer), Folder.schema("t:datetime"), rows);
        assertThat(folder.load("a", using(format.loader), Schema.UNKNOWN)).isEqualTo(rows);
    }

    @ParameterizedTest
    @EnumSource(
            value = Typed.class,
            names = {"PARQUET", "ORC"})
    void repeatedTextComesWithADictionary(Typed format) {
        List<String> words = Arrays.asList("b", "", null, "é", "ab");
        List<Tuple> rows = IntStream.range(0, 500)
                .mapToObj(n -> Tuple.of(n == 400 ? "late" : words.get(n % 5)))
                .toList();
        folder.set("pig.batch.rows", "20").store("a", using(format.storer), Folder.schema("s:chararray"), rows);
        List<Batch> batches = new ArrayList<>();
        folder.scan("a", using(format.loader), Schema.UNKNOWN, batches::add);
        assertThat(batches.subList(1, batches.size()))
                .allMatch(batch -> batch.encoded(0).loaded() instanceof DictionaryVector);
        assertThat(batches.stream()
                        .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch::row)))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @EnumSource(Typed.class)
    void damagedFilesAreNamed(Typed format) throws IOException {
        store(
                format,
                "a",
                "n:int, s:chararray",
                IntStream.range(0, 300)
                        .mapToObj(n -> Tuple.of(n, "row " + n % 7))
                        .toArray(Tuple[]::new));
        byte[] whole = Files.readAllBytes(root.resolve("a" + format.part));
        folder.splitting(500).set("pig.checks", "lenient");
        for (int length :
                new int[] {1, 5, 20, whole.length / 2, whole.length - 17, whole.length - 16, whole.length - 1}) {
            folder.write("in", Arrays.copyOf(whole, length));
            assertThat(Folder.failure(() -> dump(format, "in", "")))
                    .as("cut to %d", length)
                    .contains("'in' is cut short");
        }
        Random random = new Random(9);
        for (int round = 0; round < 300; round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                folder.write("in", damaged);
                assertThat(dump(format, "in", "")).as("round %d", round).hasSize(300);
            } catch (ScriptException refusal) {
                assertThat(refusal.getMessage()).contains("'in'");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Typed.class,
            names = {"PARQUET", "ORC"})
    void rowGroupsAreSkippedButNoMatchingRowIs(Typed format) {
        List<Tuple> rows = IntStream.range(0, 30_000)
                .mapToObj(n ->
                        Tuple.of(n, "k" + (100_000 + n), n == 7 ? Double.NaN : n, n == 29_000 ? null : (Object) 1L))
                .toList();
        folder.set("parquet.block.size", "30000")
                .set("pig.batch.rows", "700")
                .store(
                        "a",
                        format == Typed.ORC ? using("OrcStorage", "-r 1000 -s 1000 -b 1024") : using(format.storer),
                        Folder.schema("n:int, s:chararray, d:double, l:long"),
                        rows);
        Column number = new Column(0, SimpleType.INT);
        Map<Expression, List<Tuple>> cases = Map.of(
                new Comparison(Comparison.Operator.GREATER_OR_EQUAL, number, new Constant(28_999, SimpleType.INT)),
                        rows.subList(28_999, 30_000),
                new Comparison(
                                Comparison.Operator.GREATER,
                                new Constant("k100003", SimpleType.CHARARRAY),
                                new Column(1, SimpleType.CHARARRAY)),
                        rows.subList(0, 3),
                new InList(number, List.of(new Constant(5, SimpleType.INT), new Constant(17_000, SimpleType.INT))),
                        List.of(rows.get(5), rows.get(17_000)),
                new IsNull(new Column(3, SimpleType.LONG)), List.of(rows.get(29_000)));
        cases.forEach(
                (hint, matching) -> assertThat(folder.hinting(hint).load("a", using(format.loader), Schema.UNKNOWN))
                        .as(hint.toString())
                        .hasSizeLessThan(6000)
                        .containsAll(matching)
                        .doesNotHaveDuplicates());
        folder.hinting(new Comparison(
                Comparison.Operator.GREATER, new Column(2, SimpleType.DOUBLE), new Constant(1e9, SimpleType.DOUBLE)));
        assertThat(folder.load("a", using(format.loader), Schema.UNKNOWN)).contains(rows.get(7));
        folder.hinting(new Comparison(
                Comparison.Operator.EQUAL,
                new Column(0, SimpleType.CHARARRAY),
                new Constant("9", SimpleType.CHARARRAY)));
        assertThat(dump(format, "a", "n:chararray, s, d, l")).contains("(9,k100009,9.0,1)");
    }
}
