package trotter.engine.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ByteMatcherTest {
    private static final String[] PATTERN_PARTS = {
        "a",
        "a",
        "b",
        "b",
        "ab",
        "1",
        " ",
        "é",
        "😀",
        ".",
        "\\.",
        "\\d",
        "\\w",
        "\\s",
        "\\S",
        "\\n",
        "[ab]",
        "[^a]",
        "[]a]",
        "[^]a]",
        "[a-é]",
        "[\\w-]",
        "[^\\W]",
        "(",
        "(",
        "(?:",
        ")",
        ")",
        ")",
        "*",
        "*",
        "+",
        "+",
        "?",
        "?",
        "{2}",
        "{1,}",
        "{0,2}",
        "^",
        "$",
        "|",
        "|",
        "(a|ab)",
        "(b)?",
        "(?:a*|(1))",
        "(|b)",
        ")?",
        "\\b",
        "(?i)",
        "\\1",
        "\\Q",
        "\\E",
        "]",
        "}"
    };
    private static final String[] TEXT_PARTS = {"a", "a", "a", "b", "b", "ab", "A", "1", " ", ".", "]", "\n", "\r"};
    private static final String[] WIDE_PARTS = {"a", "b", "1", " ", "é", "😀", "\u2028"};

    @Test
    void agreesWithJavaOnRandomPatterns() {
        Random random = new Random(7);
        int straight = 0;
        for (int trial = 0; trial < 12_000; trial++) {
            Pattern pattern;
            try {
                pattern =
                        Pattern.compile(joined(PATTERN_PARTS, 7, random), random.nextInt(5) == 0 ? Pattern.DOTALL : 0);
            } catch (PatternSyntaxException malformed) {
                continue;
            }
            ByteMatcher matcher = ByteMatcher.of(pattern);
            straight += matcher instanceof BacktrackingMatcher ? 1 : 0;
            for (int i = 0; i < 12; i++) {
                compare(matcher, joined(i % 4 == 0 ? WIDE_PARTS : TEXT_PARTS, 14, random));
            }
        }
        assertThat(straight).isGreaterThan(1000);
    }

    @Test
    void agreesWithJavaOnLogLines() {
        String line = "10.0.0.1 - - [05/Mar/2024:07:08:09] \"GET /shop/cart?id=7 HTTP/1.1\" 404 512";
        for (String pattern : List.of(
                "GET /([a-z]+)/",
                "\" ([0-9]+) ",
                "^(\\S+) .*?\\[(.*)\\] \"(\\w+) ([^ ]*).*\" (\\d{3}) (\\d+)$",
                "(GET|POST) (\\S+)")) {
            compare(ByteMatcher.of(Pattern.compile(pattern)), line);
        }
    }

    @Test
    void namesTheCauseWhenJavaRunsOutOfStack() {
        byte[] text = "ab".repeat(500_000).getBytes(StandardCharsets.UTF_8);
        assertThatThrownBy(() -> ByteMatcher.of(Pattern.compile("(a|b)*")).matches(text, 0, text.length))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("[ab]*");
    }

    private static void compare(ByteMatcher ours, String text) {
        // The neighbours would match if the bounds leaked.
        byte[] data = ("a\r" + text + "\nab" + " ".repeat(text.length() % 2 * 16)).getBytes(StandardCharsets.UTF_8);
        int end = 2 + text.getBytes(StandardCharsets.UTF_8).length;
        Matcher java = ours.pattern().matcher(text);
        List<Integer> expected = new ArrayList<>();
        List<Integer> actual = new ArrayList<>();
        if (java.matches()) {
            note(java, text, expected);
        }
        if (ours.matches(data, 2, end)) {
            note(ours, actual);
        }
        for (java.reset(); java.find(); ) {
            note(java, text, expected);
        }
        for (boolean found = ours.find(data, 2, end); found; found = ours.findNext()) {
            note(ours, actual);
        }
        assertThat(actual).as("%s on %s", ours.pattern(), text).isEqualTo(expected);
    }

    private static void note(Matcher match, String text, List<Integer> offsets) {
        for (int group = 0; group <= match.groupCount(); group++) {
            offsets.add(offsetOf(text, match.start(group)));
            offsets.add(offsetOf(text, match.end(group)));
        }
    }

    private static void note(ByteMatcher match, List<Integer> offsets) {
        for (int group = 0; group <= match.groupCount(); group++) {
            offsets.add(match.start(group));
            offsets.add(match.end(group));
        }
    }

    private static int offsetOf(String text, int unit) {
        if (unit < 0) {
            return -1;
        }
        int whole = unit > 0 && Character.isHighSurrogate(text.charAt(unit - 1)) ? unit - 1 : unit;
        return 2 + text.substring(0, whole).getBytes(StandardCharsets.UTF_8).length;
    }

    private static String joined(String[] parts, int most, Random random) {
        return random.ints(random.nextInt(most + 1), 0, parts.length)
                .mapToObj(i -> parts[i])
                .collect(Collectors.joining());
    }
}
