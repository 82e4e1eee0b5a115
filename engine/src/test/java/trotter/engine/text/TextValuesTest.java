package trotter.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.Vector;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

class TextValuesTest {
    private static final Schema PAIR =
            Schema.of(List.of(new Field("n", SimpleType.INT), new Field("s", SimpleType.CHARARRAY)));

    private final List<Integer> unreadable = new ArrayList<>();

    private Vector read(Type type, byte[]... values) {
        BytesBuilder text = new BytesBuilder(Kind.BYTEARRAY, values.length);
        for (byte[] value : values) {
            text.add(value, 0, value.length);
        }
        unreadable.clear();
        Losses losses = new Losses();
        Vector read = TextValues.read(text.build(), type, DateTimeZone.forOffsetHours(2), losses);
        losses.rows(Loss.UNREADABLE).stream().forEach(unreadable::add);
        return read;
    }

    private Vector read(Type type, String... values) {
        return read(
                type,
                Arrays.stream(values)
                        .map(value -> value.getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new));
    }

    private String printed(Type type, String... values) {
        Vector vector = read(type, values);
        return IntStream.range(0, values.length)
                .mapToObj(row -> ValueText.of(vector.get(row)))
                .collect(Collectors.joining("|"));
    }

    @Test
    void readsSimpleValues() {
        assertThat(printed(
                        SimpleType.INT,
                        " 12 ",
                        "+5",
                        "1e3",
                        "-1.9",
                        "12L",
                        "2147483648",
                        "-2147483648",
                        "",
                        "-",
                        "NaN"))
                .isEqualTo("12|5|1000|-1|||-2147483648|||");
        assertThat(unreadable).containsExactly(4, 5, 8, 9);
        assertThat(printed(
                        SimpleType.LONG,
                        "12L",
                        "1.5L",
                        "9223372036854775807",
                        "-9223372036854775809",
                        "9007199254740993.0"))
                .isEqualTo("12|1|9223372036854775807||9007199254740992");
        assertThat(printed(SimpleType.DOUBLE, ".5", "5.", "-0", ".", "1.2.3", "0x1p3", "-Infinity", "1,5"))
                .isEqualTo("0.5|5.0|-0.0|||8.0|-Infinity|");
        assertThat(printed(SimpleType.BOOLEAN, "TrUe", "FALSE", " true", "1")).isEqualTo("true|false||");
        assertThat(printed(SimpleType.DATETIME, "2024-2-9 10:11", "2024-02-29T10-08:00", "2023-02-29"))
                .isEqualTo("2024-02-09T10:11:00.000+02:00|2024-02-29T10:00:00.000-08:00|");
    }

    @Test
    void readsNestedValues() {
        assertThat(printed(new TupleType(PAIR), "(1,a,b)", "(1)", "junk(1,a)junk", "(x,y)", "(,)"))
                .isEqualTo("(1,a,b)||(1,a)|(,y)|(,)");
        assertThat(unreadable).containsExactly(1, 3);
        assertThat(printed(new BagType(PAIR), "{ (1,a) , (2,b) }", "{1,2}", "{(1,a)", "{(1,a)(2,b)}", "{()}"))
                .isEqualTo("{(1,a),(2,b)}|{}||{(1,a)}|");
        assertThat(printed(
                        Type.of(Kind.MAP),
                        "[a#]",
                        "[a#1,b#3,a#2]",
                        "[a]",
                        "[#1]",
                        "[a#1,]",
                        "[a#:)]",
                        "[]",
                        "[a#(1,2),b#[c#3]]"))
                .isEqualTo("[a#]|[a#2,b#3]|||||[]|[a#(1,2),b#[c#3]]");
        assertThat(printed(Type.of(Kind.TUPLE), "((1,2),{(3)})", "()", "plain", "(,x"))
                .isEqualTo("((1,2),{(3)})|()||");
    }

    @Test
    void survivesDeepAndWideText() {
        String deep = "(".repeat(500_000) + ")".repeat(500_000);
        assertThat(printed(Type.of(Kind.TUPLE), deep)).isEqualTo(deep);
        String lopsided = "{" + "(a),".repeat(100_000) + "(" + ",".repeat(100_000) + ")}";
        assertThat(printed(Type.of(Kind.BAG), lopsided)).isEqualTo(lopsided);
        String keys = IntStream.range(0, 100_000).mapToObj(key -> key + "#1").collect(Collectors.joining(","));
        assertThat(printed(Type.of(Kind.MAP), "[" + keys + "," + keys + "]")).isEqualTo("[" + keys + "]");
    }

    @Test
    void readsEachNestedRowAsIfItWereAlone() {
        Type inner = new TupleType(Schema.of(List.of(
                new Field("b", new BagType(PAIR)), new Field("m", new MapType(Type.of(Kind.BAG), true)))));
        String[] pieces = {"(", ")", "{", "}", "[", "]", "#", ",", "1", "a", "(1,a)", "{(1,a)}", "[k#{(2)}]"};
        Random random = new Random(1);
        for (Type type :
                List.of(inner, new MapType(inner, true), Type.of(Kind.BAG), Type.of(Kind.MAP), new BagType(PAIR))) {
            String[] rows = new String[3000];
            Arrays.setAll(
                    rows,
                    row -> random.ints(random.nextInt(12), 0, pieces.length)
                            .mapToObj(piece -> pieces[piece])
                            .collect(Collectors.joining()));
            assertThat(printed(type, rows))
                    .isEqualTo(
                            Arrays.stream(rows).map(row -> printed(type, row)).collect(Collectors.joining("|")));
        }
    }

    @Test
    void numbersAreReadAndPrintedAsJavaDoes() {
        Random random = new Random(2);
        for (int i = 0; i < 50_000; i++) {
            long whole = random.nextLong() >> random.nextInt(64);
            String text = BigDecimal.valueOf(whole, random.nextInt(12)).toPlainString();
            double wide = Double.parseDouble(text);
            float narrow = Float.parseFloat(text);
            assertThat(read(SimpleType.LONG, Long.toString(whole)).get(0)).isEqualTo(whole);
            assertThat(read(SimpleType.DOUBLE, text).get(0)).isEqualTo(wide);
            assertThat(read(SimpleType.FLOAT, text).get(0)).isEqualTo(narrow);
            assertThat(new TextBuffer(0)
                            .appendNumber(Kind.LONG, whole)
                            .append(' ')
                            .appendNumber(Kind.DOUBLE, Double.doubleToRawLongBits(wide))
                            .append(' ')
                            .appendNumber(Kind.FLOAT, Double.doubleToRawLongBits(narrow))
                            .toString())
                    .isEqualTo(whole + " " + wide + " " + narrow);
        }
    }

    @Test
    void repairsExactlyWhatJavaCannotDecode() {
        int[] bytes = {'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5};
        Random random = new Random(3);
        for (int i = 0; i < 50_000; i++) {
            byte[] text = "x".repeat(4 + random.nextInt(9)).getBytes(StandardCharsets.UTF_8);
            for (int at = text.length - 1 - random.nextInt(4); at < text.length; at++) {
                text[at] = (byte) bytes[random.nextInt(bytes.length)];
            }
            String decoded = new String(text, StandardCharsets.UTF_8);
            assertThat(read(SimpleType.CHARARRAY, text).get(0)).isEqualTo(decoded);
            assertThat(unreadable).hasSize(decoded.contains("\uFFFD") ? 1 : 0);
        }
    }

    @Test
    void printsRowsOfAnyWidth() {
        Batch rows = BatchBuilder.of(List.of(
                Tuple.of(1, "é", Bag.of(List.of(Tuple.of(2.5, null))), Map.of("k", true)),
                Tuple.of(),
                Tuple.of(null, "b")));
        assertThat(new TextBuffer(0).appendLines(rows, (byte) ';').toString())
                .isEqualTo("1;é;{(2.5,)};[k#true]\n\n;b\n");
        assertThat(new TextBuffer(0).appendTupleLines(rows).toString())
                .isEqualTo("(1,é,{(2.5,)},[k#true])\n()\n(,b)\n");
    }
}
