package trotter.formats.text.check;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Set;
import trotter.engine.text.ValueText;
import trotter.formats.text.Numerals;

/** What a field's text stands for, and whether a typed value would print as the same text. */
public enum LiteralKind {
    EMPTY,
    /** A mark for no value, such as {@code NA}. */
    MISSING,
    BOOLEAN,
    /** A whole number that a double prints without an exponent. */
    SMALL_LONG,
    LARGE_LONG,
    /** A whole number with spaces around it. */
    PADDED_LONG,
    DOUBLE,
    /** A number that a double would print in another way, such as {@code 1.50}. */
    OTHER_DOUBLE,
    /** Text that only looks like a number, such as {@code 007}, {@code +4712345678} and {@code 1e5}. */
    CODE,
    TEXT;

    private static final Set<String> MISSING_MARKS =
            Set.of("na", "n/a", "#n/a", "null", "none", "nan", "\\n", "-", "?");
    private static final int LONGEST_MARK = 4;
    private static final int PLAIN_DOUBLE_DIGITS = 7;
    private static final int LONG_DIGITS = 19;

    /** A double keeps this many digits of any number. */
    public static final int EXACT_DOUBLE_DIGITS = 15;

    static LiteralKind of(byte[] data, int from, int to) {
        return of(data, from, to, true);
    }

    /** The same where only the value counts. It is quicker, and gives {@link #OTHER_DOUBLE} for any fraction. */
    public static LiteralKind ofValue(byte[] data, int from, int to) {
        return of(data, from, to, false);
    }

    private static LiteralKind of(byte[] data, int from, int to, boolean printed) {
        if (from == to) {
            return EMPTY;
        } else if (data[from] == ' ' || data[to - 1] == ' ') {
            return padded(data, from, to);
        }
        int first = data[from] == '-' || data[from] == '+' ? from + 1 : from;
        int point = Numerals.skipDigits(data, first, to);
        if (point - first > 1 && data[first] == '0') {
            return CODE;
        } else if (point == to && point > first) {
            return whole(data, from, first, to);
        } else if (Numerals.isUnsigned(data, first, to)) {
            return printed || data[point] != '.' ? fraction(data, from, first, point, to) : OTHER_DOUBLE;
        }
        String word = to - from <= "false".length() ? text(data, from, to) : "";
        return word.equals("true") || word.equals("false") ? BOOLEAN : isMissingMark(word) ? MISSING : TEXT;
    }

    public static boolean isMissingMark(String text) {
        return text.length() <= LONGEST_MARK && MISSING_MARKS.contains(text.toLowerCase(Locale.ROOT));
    }

    public boolean isNumber() {
        return compareTo(SMALL_LONG) >= 0 && compareTo(OTHER_DOUBLE) <= 0;
    }

    private static LiteralKind padded(byte[] data, int from, int to) {
        int start = from;
        int end = to;
        while (start < end && data[start] == ' ') {
            start++;
        }
        while (start < end && data[end - 1] == ' ') {
            end--;
        }
        return switch (of(data, start, end)) {
            case EMPTY, MISSING -> MISSING;
            case SMALL_LONG, LARGE_LONG, PADDED_LONG -> PADDED_LONG;
            case DOUBLE, OTHER_DOUBLE -> OTHER_DOUBLE;
            case CODE -> CODE;
            case BOOLEAN, TEXT -> TEXT;
        };
    }

    private static LiteralKind whole(byte[] data, int from, int first, int to) {
        int digits = to - first;
        if (data[from] == '+'
                || digits > LONG_DIGITS
                || (digits == LONG_DIGITS && text(data, first, to).compareTo(Long.toString(Long.MAX_VALUE)) > 0)) {
            return CODE;
        } else if (first > from && data[first] == '0') {
            return OTHER_DOUBLE;
        }
        return digits <= PLAIN_DOUBLE_DIGITS ? SMALL_LONG : LARGE_LONG;
    }

    private static LiteralKind fraction(byte[] data, int from, int first, int point, int to) {
        if (data[point] != '.') {
            return data[point + 1] == '-' || data[point + 1] == '+' ? OTHER_DOUBLE : CODE;
        }
        // Most fractions are seen to print the same without being parsed.
        boolean plain = data[from] != '+'
                && point > first
                && point - first <= PLAIN_DOUBLE_DIGITS
                && to - first <= EXACT_DOUBLE_DIGITS
                && to > point + 1
                && Numerals.skipDigits(data, point + 1, to) == to
                && (data[first] != '0' || data[point + 1] != '0');
        if (plain) {
            return data[to - 1] != '0' || to == point + 2 ? DOUBLE : OTHER_DOUBLE;
        }
        String text = text(data, from, to);
        return ValueText.of(Double.parseDouble(text)).equals(text) ? DOUBLE : OTHER_DOUBLE;
    }

    private static String text(byte[] data, int from, int to) {
        return new String(data, from, to - from, StandardCharsets.ISO_8859_1);
    }
}
