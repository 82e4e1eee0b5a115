package trotter.conformance;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** How strictly two results are compared. */
enum Order {
    /** Lines, bags and maps in any order, and doubles to 12 digits. */
    ANY,
    /** The same, with the lines in order. */
    ROWS,
    /** The same bytes. */
    EXACT;

    private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d+");
    private static final Pattern SCHEMA_OR_JSON = Pattern.compile("[\\w:]+: \\{|\\{\"");
    private static final String OPENERS = "({[";
    private static final String CLOSERS = ")}]";

    /** Lines that are equal for any two results that count as the same. */
    List<String> canonical(byte[] content) {
        List<String> lines = new ArrayList<>(List.of(decode(content).split("\n", -1)));
        if (lines.get(lines.size() - 1).isEmpty()) {
            lines.remove(lines.size() - 1);
        }
        if (this != EXACT) {
            lines.replaceAll(line -> withSortedItems(DECIMAL.matcher(line).replaceAll(Order::rounded)));
        }
        if (this == ANY) {
            Collections.sort(lines);
        }
        return lines;
    }

    /** Shows bytes that are not UTF-8 as escapes, so that they differ from each other and from U+FFFD. */
    private static String decode(byte[] content) {
        ByteBuffer bytes = ByteBuffer.wrap(content);
        CharBuffer text = CharBuffer.allocate(4 * content.length);
        while (StandardCharsets.UTF_8.newDecoder().decode(bytes, text, true).isError()) {
            text.put("\\x%02x".formatted(bytes.get()));
        }
        return text.flip().toString();
    }

    private static String rounded(MatchResult number) {
        int digits = number.group().replace(".", "").replaceFirst("^0+", "").length();
        if (digits < 13 || digits > 18) {
            return number.group();
        }
        BigDecimal rounded =
                new BigDecimal(number.group()).round(new MathContext(12)).stripTrailingZeros();
        return rounded.setScale(Math.max(1, rounded.scale()), RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    private static String withSortedItems(String line) {
        if (SCHEMA_OR_JSON.matcher(line).lookingAt()) {
            return line;
        }
        Deque<Bracket> open = new ArrayDeque<>(List.of(new Bracket(-1)));
        for (int at = 0; at < line.length(); at++) {
            char letter = line.charAt(at);
            if (OPENERS.indexOf(letter) >= 0) {
                open.push(new Bracket(OPENERS.indexOf(letter)));
            } else if (open.size() > 1
                    && letter == CLOSERS.charAt(open.element().kind())) {
                Bracket closed = open.pop();
                List<StringBuilder> items = letter == ')'
                        ? closed.items()
                        : closed.items().stream().sorted().toList();
                open.element()
                        .last()
                        .append(OPENERS.charAt(closed.kind()))
                        .append(String.join(",", items))
                        .append(letter);
            } else if (open.size() > 1 && letter == ',') {
                open.element().items().add(new StringBuilder());
            } else {
                open.element().last().append(letter);
            }
        }
        return open.size() > 1 ? line : open.element().last().toString();
    }

    private record Bracket(int kind, List<StringBuilder> items) {
        Bracket(int kind) {
            this(kind, new ArrayList<>(List.of(new StringBuilder())));
        }

        StringBuilder last() {
            return items.get(items.size() - 1);
        }
    }
}
