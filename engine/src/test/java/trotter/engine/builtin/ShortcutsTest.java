package trotter.engine.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import trotter.engine.text.FloatingText;
import trotter.language.value.Tuple;

/** Functions that avoid Java's general code for common values give exactly what that code does. */
class ShortcutsTest {
    private final Random random = new Random(11);

    @Test
    void doublesBecomeTheBigdecimalsThatTheyPrintAs() {
        for (int i = 0; i < 100_000; i++) {
            double number = number();
            assertThat(FloatingText.decimal(number)).isEqualTo(new BigDecimal(FloatingText.of(number)));
        }
    }

    @Test
    void roundTo() {
        List<Tuple> doubles = new ArrayList<>();
        List<Tuple> floats = new ArrayList<>();
        List<Object> roundedDoubles = new ArrayList<>();
        List<Object> roundedFloats = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            double number = number();
            int digits = random.nextInt(-1, i % 2 == 0 ? 5 : 18);
            int mode = random.nextInt(7);
            doubles.add(new Tuple(new Object[] {number, digits, mode}));
            floats.add(new Tuple(new Object[] {(float) number, digits, mode}));
            roundedDoubles.add(rounded(number, digits, mode).doubleValue());
            roundedFloats.add(rounded((float) number, digits, mode).floatValue());
        }
        assertThat(Calls.call("ROUND_TO", doubles)).isEqualTo(roundedDoubles);
        assertThat(Calls.call("ROUND_TO", floats)).isEqualTo(roundedFloats);
    }

    @Test
    void sprintfOfFractions() {
        List<Tuple> rows = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            String format = "%" + oneOf("", "", "9", "-9", "09") + "." + random.nextInt(10) + "f";
            double number = number();
            rows.add(new Tuple(new Object[] {format, number}));
            expected.add(String.format(Locale.ROOT, format, number));
        }
        assertThat(Calls.call("SPRINTF", rows)).isEqualTo(expected);
    }

    @Test
    void sprintfOfAnyFormat() {
        for (int i = 0; i < 5000; i++) {
            StringBuilder format = new StringBuilder();
            List<Object> values = new ArrayList<>();
            for (int part = random.nextInt(3); part >= 0; part--) {
                format.append(oneOf("", "", "é$1\\", "%%", "d", "%n"))
                        .append(oneOf(
                                "%", "%", "%", "%7", "%12", "%-7", "%07", "%0", "%-", "%.2", "%8.0", "%,", "%1$"));
                Object value = oneOf(
                        random.nextInt(-99, 99),
                        Long.MIN_VALUE,
                        number(),
                        (float) number(),
                        Double.NaN,
                        "",
                        "-é",
                        "😀",
                        true,
                        BigDecimal.TEN);
                String fitting =
                        value instanceof Integer || value instanceof Long ? "d" : value instanceof Number ? "f" : "s";
                format.append(random.nextInt(4) > 0 ? fitting : oneOf("s", "s", "d", "f", "%", ""));
                values.add(value);
            }
            Object[] given = values.subList(values.size() > 1 && i % 20 == 0 ? 1 : 0, values.size())
                    .toArray();
            List<Object> row = new ArrayList<>(List.of(given));
            row.add(0, format.toString());
            List<Tuple> rows = List.of(new Tuple(row.toArray()));
            try {
                String expected = String.format(Locale.ROOT, format.toString(), given);
                assertThat(Calls.call("SPRINTF", rows)).as("%s", row).containsExactly(expected);
            } catch (IllegalFormatException malformed) {
                assertThatThrownBy(() -> Calls.call("SPRINTF", rows), "%s", row).hasMessageContaining("SPRINTF");
            }
        }
    }

    @Test
    void replaceWithGroups() {
        List<Tuple> rows = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            String text = joined(8, "a", "b", "b", "1", i % 2 == 0 ? "é" : "A");
            String pattern =
                    oneOf("(a)(b*)", "(a)|(é)", "(.)(1)?", "(b*)", "(?i)(a)", "(ab)+", "b", "(a)()()()()()()()()(b)");
            String replacement = joined(3, "$0", "$1", "$1", "$2", "0", "é", ":", "$", "\\");
            rows.add(new Tuple(new Object[] {text, pattern, replacement}));
            try {
                expected.add(text.replaceAll(pattern, replacement));
            } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
                expected.add(null);
            }
        }
        assertThat(Calls.call("REPLACE", rows)).isEqualTo(expected);
    }

    private static BigDecimal rounded(double number, int digits, int mode) {
        return new BigDecimal(FloatingText.of(number)).setScale(digits, RoundingMode.valueOf(mode));
    }

    /** A short decimal, often a tie, or a double close to one, or any other. */
    private double number() {
        long digits = random.nextLong() >> random.nextInt(12, 64);
        double decimal = BigDecimal.valueOf(random.nextBoolean() ? digits : 10 * digits + 5, random.nextInt(12))
                .doubleValue();
        return oneOf(
                decimal,
                decimal,
                -decimal,
                Math.nextUp(decimal),
                Math.nextDown(decimal),
                decimal * 0.93,
                Math.scalb(1.0, random.nextInt(-30, 60)),
                Math.scalb(random.nextGaussian(), random.nextInt(-70, 70)));
    }

    private String joined(int most, String... pieces) {
        return random.ints(random.nextInt(most + 1), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
