package trotter.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import trotter.formats.compression.Codec;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Random nested rows come back as they were stored, and damaged files never come back. */
class RoundTripTest {
    private static final String ANY_TEXT = "ab é😀\t\n,\"'(){}[]#\\\1\2\3";

    @TempDir
    Path root;

    /** Makes values that a format can hold. */
    record Maker(Random random, String topText, String innerText, boolean textMaps, boolean nullText) {
        Schema schema(int depth) {
            return Schema.of(IntStream.range(0, 2 + random.nextInt(4))
                    .mapToObj(i -> new Field("f" + i, type(depth)))
                    .toList());
        }

        Type type(int depth) {
            return switch (random.nextInt(depth == 0 ? 1 : 5)) {
                case 1 -> new TupleType(schema(depth - 1));
                case 2 -> new BagType(schema(depth - 1));
                case 3 -> new MapType(textMaps ? SimpleType.CHARARRAY : type(depth - 1), true);
                default -> SimpleType.values()[random.nextInt(SimpleType.values().length)];
            };
        }

        Tuple row(Schema schema, boolean top) {
            return new Tuple(schema.fields().stream()
                    .map(field -> value(field.type(), top))
                    .toArray());
        }

        Object value(Type type, boolean top) {
            if (random.nextInt(6) == 0 && (nullText || type != SimpleType.CHARARRAY)) {
                return null;
            }
            return switch (type.kind()) {
                case BOOLEAN -> random.nextBoolean();
                case INT -> random.nextInt() >> random.nextInt(32);
                case LONG -> random.nextLong() >> random.nextInt(64);
                case FLOAT ->
                    random.nextBoolean() ? random.nextInt(9999) / 100f : Float.intBitsToFloat(random.nextInt());
                case DOUBLE ->
                    random.nextBoolean() ? random.nextInt() / 100.0 : Double.longBitsToDouble(random.nextLong());
                case DATETIME ->
                    Timestamp.ofMicros(random.nextLong() >> 12, DateTimeZone.forOffsetHours(random.nextInt(12)));
                case BIGINTEGER -> new BigInteger(90, random).negate();
                case BIGDECIMAL -> new BigDecimal(new BigInteger(70, random), random.nextInt(30) - 5);
                case TUPLE -> row(((TupleType) type).schema(), false);
                case BAG ->
                    Bag.of(IntStream.range(0, random.nextInt(3))
                            .mapToObj(i -> row(((BagType) type).schema(), false))
                            .toList());
                case MAP -> {
                    Map<String, Object> map = new LinkedHashMap<>();
                    for (int i = random.nextInt(3); i > 0; i--) {
                        map.put(text(innerText), value(((MapType) type).value(), false));
                    }
                    yield map;
                }
                default -> text(top ? topText : innerText);
            };
        }

        String text(String alphabet) {
            int[] characters = alphabet.codePoints().toArray();
            return random.ints(1 + random.nextInt(20), 0, characters.length)
                    .mapToObj(i -> Character.toString(characters[i]))
                    .collect(Collectors.joining());
        }
    }

    private void roundTrips(FunctionSpec storer, FunctionSpec loader, boolean declare, Maker maker) {
        for (int round = 0; round < 25; round++) {
            Schema nested = maker.schema(3);
            // CSV writes a map that is a whole field in a form that it does not read.
            Schema schema = storer.name().startsWith("CSV")
                    ? Schema.of(nested.fields().stream()
                            .map(field -> field.type() instanceof MapType
                                    ? new Field(field.name(), SimpleType.CHARARRAY)
                                    : field)
                            .toList())
                    : nested;
            List<Tuple> rows = IntStream.range(0, 40)
                    .mapToObj(row -> maker.row(schema, true))
                    .toList();
            Folder folder = new Folder(root)
                    .splitting(round % 2 == 0 ? 1000 : 1 << 20)
                    .set("pig.batch.rows", round % 3 == 0 ? "3" : "2048");
            folder.store("out" + round, storer, schema, rows);
            assertThat(folder.load("out" + round, loader, declare ? schema : Schema.UNKNOWN))
                    .as(schema.toString())
                    .isEqualTo(rows);
        }
    }

    @Test
    void pigStorage() {
        roundTrips(
                using("PigStorage", "\t", "-schema -header"),
                using("PigStorage", "\t", "-header"),
                false,
                new Maker(new Random(1), "ab é😀,'(){}#\\", "ab é😀", false, false));
    }

    @Test
    void csv() {
        FunctionSpec csv = using("CSVExcelStorage", ",", "YES_MULTILINE");
        roundTrips(csv, csv, true, new Maker(new Random(2), ANY_TEXT, "ab é😀\"\n", false, false));
    }

    @Test
    void json() {
        roundTrips(
                using("JsonStorage"),
                using("JsonLoader"),
                false,
                new Maker(new Random(3), ANY_TEXT + "\r", ANY_TEXT, true, true));
    }

    @Test
    void binStorage() {
        roundTrips(
                using("BinStorage"),
                using("BinStorage"),
                true,
                new Maker(new Random(4), ANY_TEXT + "\r", ANY_TEXT, false, true));
    }

    @ParameterizedTest
    @EnumSource(names = "BROTLI", mode = EnumSource.Mode.EXCLUDE)
    void compressedFilesAreWholeOrNamed(Codec codec) throws IOException {
        Folder folder = new Folder(root);
        Schema schema = Folder.schema("n:int, s:chararray");
        List<Tuple> rows = IntStream.range(0, 30_000)
                .mapToObj(row -> Tuple.of(row, "row " + row % 7))
                .toList();
        folder.store("out" + codec.extension(), using("PigStorage"), schema, rows);
        byte[] whole =
                Files.readAllBytes(root.resolve("out" + codec.extension() + "/part-m-00000" + codec.extension()));
        byte[] twice = Arrays.copyOf(whole, 2 * whole.length);
        System.arraycopy(whole, 0, twice, whole.length, whole.length);
        String name = "in" + codec.extension();
        assertThat(folder.write(name, twice).splitting(16).load(name, using("PigStorage"), schema))
                .hasSize(2 * rows.size())
                .endsWith(rows.toArray(new Tuple[0]));
        for (int length : new int[] {1, 5, whole.length / 2, whole.length - 1, whole.length + 1, whole.length + 6}) {
            folder.write(name, Arrays.copyOf(twice, length));
            assertThat(Folder.failure(() -> folder.load(name, using("PigStorage"), schema)))
                    .contains("'" + name + "' is cut short");
        }
        folder.write(name, "plain\ttext that was never compressed\n");
        assertThat(Folder.failure(() -> folder.load(name, using("PigStorage"), schema)))
                .contains(name);

        folder.set("mapreduce.output.fileoutputformat.compress", "true")
                .set("mapreduce.output.fileoutputformat.compress.codec", codec.toString())
                .store("empty", using("PigStorage"), schema, List.of());
        assertThat(folder.load("empty/*" + codec.extension(), using("PigStorage"), schema))
                .isEmpty();
    }

    @Test
    void damagedBytesGiveRowsOrAMessage() throws IOException {
        Random random = new Random(5);
        Maker maker = new Maker(random, "ab é", "ab", true, false);
        Schema schema = Schema.of(List.of(
                new Field("t", new TupleType(maker.schema(2))),
                new Field("b", new BagType(maker.schema(2))),
                new Field("s", SimpleType.CHARARRAY)));
        List<Tuple> rows =
                IntStream.range(0, 4).mapToObj(row -> maker.row(schema, true)).toList();
        Folder folder = new Folder(root).set("pig.checks", "lenient");
        byte[] spice = "\0\1\n\r\t,\"(){}[]#:n\u007F".getBytes(StandardCharsets.UTF_8);
        for (String name : List.of("PigStorage", "CSVExcelStorage", "JsonStorage", "BinStorage")) {
            folder.store(name, using(name), schema, rows);
            byte[] clean = Files.readAllBytes(root.resolve(name + "/part-m-00000"));
            for (int round = 0; round < 300; round++) {
                byte[] damaged = Arrays.copyOf(clean, round % 4 == 0 ? random.nextInt(clean.length) + 1 : clean.length);
                for (int i = 0; i < 3; i++) {
                    damaged[random.nextInt(damaged.length)] =
                            random.nextBoolean() ? (byte) random.nextInt() : spice[random.nextInt(spice.length)];
                }
                try {
                    assertThat(folder.write("in", damaged)
                                    .load("in", using(name.replace("JsonStorage", "JsonLoader")), schema))
                            .allMatch(row -> row.size() == schema.size());
                } catch (ScriptException refusal) {
                    assertThat(refusal.getMessage()).as(name).matches(".*('in'|cannot be cast).*");
                }
            }
        }
    }

    @Test
    void binStorageRefusesEndlessNestingAndKeepsRaggedRows() {
        Folder folder = new Folder(root).write("deep", "\1\2\3" + "n\0\0\0\1".repeat(100_000));
        assertThat(Folder.failure(() -> folder.dump("deep", using("BinStorage"), "")))
                .contains("'deep'", "1000 deep");
        folder.store("ragged", using("BinStorage"), Schema.UNKNOWN, List.of(Tuple.of(1), Tuple.of("a", 2L)));
        assertThat(folder.dump("ragged", using("BinStorage"), "")).containsExactly("(1)", "(a,2)");
    }
}
