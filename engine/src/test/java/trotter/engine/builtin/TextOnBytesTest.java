package trotter.engine.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** The functions that work on bytes must give what Java's give on the decoded text. */
class TextOnBytesTest {
    private static final String[] PARTS = {"a", "a", "b", "Z", "@", "{", " ", " ", ",", ",", "\t", "ß", "é", "😀"};
    private static final String[] PATTERNS = {",", "", " +", "a*", "\\s", "é", "b|,", "^", "(a)"};

    private final Random random = new Random(3);

    @Test
    void caseAndSize() {
        check("UPPER", () -> Tuple.of(text(20)), row -> text(row, 0).toUpperCase(Locale.ROOT));
        check("LOWER", () -> Tuple.of(text(20)), row -> text(row, 0).toLowerCase(Locale.ROOT));
        check("TRIM", () -> Tuple.of(text(6)), row -> text(row, 0).trim());
        check("SIZE", () -> Tuple.of(text(20)), row -> (long) text(row, 0).length());
        check("CONCAT", () -> Tuple.of(text(300), text(3), text(9)), row -> text(row, 0) + text(row, 1) + text(row, 2));
    }

    @Test
    void positions() {
        check(
                "INDEXOF",
                () -> Tuple.of(text(30), text(2), random.nextInt(12) - 2),
                row -> text(row, 0).indexOf(text(row, 1), (int) row.get(2)));
        check(
                "LAST_INDEX_OF",
                () -> Tuple.of(text(12), text(2)),
                row -> text(row, 0).lastIndexOf(text(row, 1)));
        check("ENDSWITH", () -> Tuple.of(text(3), text(2)), row -> text(row, 0).endsWith(text(row, 1)));
        check("SUBSTRING", () -> Tuple.of(text(8), random.nextInt(8) - 1, random.nextInt(12) - 1), row -> {
            int start = (int) row.get(1);
            int end = Math.min((int) row.get(2), text(row, 0).length());
            return (start < 0 || start > end) ? null : stored(text(row, 0).substring(start, end));
        });
    }

    @Test
    void splittingAndReplacing() {
        check(
                "STRSPLIT",
                () -> Tuple.of(text(8), pattern(), random.nextInt(5) - 1),
                row -> new Tuple(Arrays.stream(text(row, 0).split(text(row, 1), (int) row.get(2)))
                        .map(TextOnBytesTest::stored)
                        .toArray()));
        check(
                "REPLACE",
                () -> Tuple.of(text(8), pattern(), random.nextBoolean() ? text(2) : "<$0>"),
                row -> stored(text(row, 0).replaceAll(text(row, 1), text(row, 2))));
        check(
                "TOKENIZE",
                () -> Tuple.of(text(random.nextInt(50) == 0 ? 3000 : 12), text(3)),
                row -> Bag.of(Collections.list(new StringTokenizer(text(row, 0), text(row, 1))).stream()
                        .map(word -> Tuple.of(word))
                        .toList()));
    }

    @Test
    void oneWideRowDoesNotWidenItsBatch() {
        List<Tuple> rows = new ArrayList<>(Collections.nCopies(2000, Tuple.of("a b")));
        rows.add(Tuple.of("c ".repeat(500_000)));
        List<Object> results = Calls.call("STRSPLIT", rows);
        assertThat(results.get(0)).isEqualTo(Tuple.of("a", "b"));
        assertThat(((Tuple) results.get(2000)).size()).isEqualTo(500_000);
    }

    private void check(String name, Supplier<Tuple> arguments, Function<Tuple, Object> expected) {
        List<Tuple> rows =
                IntStream.range(0, 2000).mapToObj(i -> arguments.get()).toList();
        List<Object> results = Calls.call(name, rows);
        for (int i = 0; i < rows.size(); i++) {
            assertThat(results.get(i)).as("%s%s", name, rows.get(i)).isEqualTo(expected.apply(rows.get(i)));
        }
    }

    private String text(int most) {
        int kinds = random.nextInt(3) == 0 ? PARTS.length : PARTS.length - 3;
        return random.ints(random.nextInt(most + 1), 0, kinds)
                .mapToObj(i -> PARTS[i])
                .collect(Collectors.joining());
    }

    private static String text(Tuple row, int index) {
        return (String) row.get(index);
    }

    private String pattern() {
        return PATTERNS[random.nextInt(PATTERNS.length)];
    }

    private static String stored(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }
}
