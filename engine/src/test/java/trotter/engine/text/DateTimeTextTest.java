package trotter.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.junit.jupiter.api.Test;
import trotter.language.value.Timestamp;

/** The quick ways to read and print datetimes agree with Joda, and keep microseconds. */
class DateTimeTextTest {
    private static final List<DateTimeZone> ZONES = Stream.of(
                    "UTC", "+05:30", "-08:00", "America/Sao_Paulo", "Europe/Oslo")
            .map(DateTimeZone::forID)
            .toList();

    private final Random random = new Random(3);

    @Test
    void isoText() {
        int usual = 0;
        for (int round = 0; round < 20_000; round++) {
            Timestamp time = time();
            String text = ValueText.of(time);
            assertThat(text).isEqualTo(time.toString());
            assertThat(DateTimeText.parse(text, zone()).compareInstant(time)).isZero();
            int cut = random.nextInt(text.length() + 1);
            String changed = damaged(text.substring(0, cut)
                            + List.of("", "Z", "-03:30", "+02", "789").get(random.nextInt(5)))
                    .replace('T', random.nextBoolean() ? ' ' : 'T');
            byte[] bytes = changed.getBytes(StandardCharsets.UTF_8);
            Timestamp quick = DateTimeText.parseUsual(bytes, 0, bytes.length, time.zone());
            if (quick != null) {
                usual++;
                assertThat(quick).as(changed).isEqualTo(DateTimeText.parse(changed, time.zone()));
                assertThat(DateTimeText.hasUnlikelyYear(changed, quick)).isFalse();
            }
        }
        assertThat(usual).isGreaterThan(1000);
    }

    @Test
    void patterns() {
        for (String pattern : List.of(
                "yyyy-MM-dd",
                "yyyyMMddHHmmss",
                "dd/MM/YYYY HH:mm",
                "yyyy-MM-dd'T'HH:mm:ss.SSS",
                "yyyy-MM",
                "HH:mm:ss,S",
                "yy-MM-dd",
                "yyyy-MM-dd'T''s'")) {
            DatePattern quick = new DatePattern(pattern);
            DateTimeFormatter joda = DateTimeFormat.forPattern(pattern);
            for (int round = 0; round < 2000; round++) {
                Timestamp time = time();
                assertThat(print(quick, time)).isEqualTo(joda.print(time.toJoda()));
                String text = damaged(print(quick, time));
                DateTimeZone zone = zone();
                assertThat(outcome(() -> read(quick, text, zone)))
                        .as(text)
                        .isEqualTo(outcome(() -> DateTimeText.parse(text, joda.withZone(zone))));
            }
        }
    }

    @Test
    void theFourthToSixthDigitsOfAFractionAreMicroseconds() {
        Timestamp time = Timestamp.ofMicros(1_709_622_489_123_456L, DateTimeZone.UTC);
        for (List<String> pair : List.of(
                List.of("yyyy-MM-dd HH:mm:ss.SSSSSS", "2024-03-05 07:08:09.123456"),
                List.of("yyyy-MM-dd HH:mm:ss.SSSSSSSSS", "2024-03-05 07:08:09.123456000"),
                List.of("'SSSS' d MMM yyyy H:m:s.SSSSSSSZ", "SSSS 5 Mar 2024 7:8:9.1234560+0000"))) {
            DatePattern pattern = new DatePattern(pair.get(0));
            assertThat(print(pattern, time)).isEqualTo(pair.get(1));
            assertThat(read(pattern, pair.get(1), DateTimeZone.UTC)).isEqualTo(time);
        }
        DatePattern four = new DatePattern("y-M-d H:m:s.SSSS");
        assertThat(print(four, time)).isEqualTo("2024-3-5 7:8:9.1234");
        assertThat(read(four, "2024-3-5 7:8:9.1234", DateTimeZone.UTC)).isEqualTo(time.withMicros(400));
        assertThat(read(four, "2024-3-5 7:8:9.1", DateTimeZone.UTC)).hasToString("2024-03-05T07:08:09.100Z");
    }

    private Timestamp time() {
        return Timestamp.ofMicros(random.nextLong() >> (4 + random.nextInt(12)), zone())
                .withMicros(random.nextBoolean() ? 0 : random.nextInt(1000));
    }

    private DateTimeZone zone() {
        return ZONES.get(random.nextInt(ZONES.size()));
    }

    private String damaged(String text) {
        char[] characters = text.toCharArray();
        if (characters.length > 0 && random.nextBoolean()) {
            characters[random.nextInt(characters.length)] = "012369-+:. é".charAt(random.nextInt(12));
        }
        return new String(characters);
    }

    private static String print(DatePattern pattern, Timestamp time) {
        return new String(pattern.print(time), StandardCharsets.UTF_8);
    }

    private static Timestamp read(DatePattern pattern, String text, DateTimeZone zone) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return pattern.read(bytes, 0, bytes.length, zone, true);
    }

    private static Object outcome(Supplier<Timestamp> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException refusal) {
            return refusal.getMessage();
        }
    }
}
