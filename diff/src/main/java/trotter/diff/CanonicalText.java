package trotter.diff;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The form in which rows are compared. It is a string with one character for each byte, in which bags and maps are sorted
 * and each double stands between two {@link #MARK}s. Rows with equal forms are the same. So are rows that have the same
 * <i>shape</i>, which is the form without its doubles, if their doubles are close.
 */
final class CanonicalText {
    static final char MARK = '\0';

    /** Follows the folder or part that a row is in, where that counts. */
    static final char PLACE_END = '\n';

    /** Adding ten million doubles in another order changes the total by about a third of this. */
    static final double LAST_DIGITS = 1e-12;

    /** Rounding errors leave a double with more digits than this, so two shorter ones were meant to differ. */
    private static final int EXACT_DIGITS = 14;

    /** Up to here, a double holds every whole number. */
    private static final double EXACT_WHOLE = 1L << 53;

    private static final double GOLDEN_RATIO = 1.618033988749895;

    private static final Pattern EXPONENT = Pattern.compile("E-?[12]?\\d?\\d");

    private record Item(String shape, double position, String text) {}

    private CanonicalText() {}

    static String of(byte[] data, int from, int length) {
        return new String(data, from, length, StandardCharsets.ISO_8859_1);
    }

    static String bytesOf(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /** For people to read. */
    static String shown(String form) {
        String plain = form.replace("" + MARK, "").replace("" + PLACE_END, ": ");
        return new String(plain.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    /** Appends text, with a backslash before whatever has a meaning in the form. */
    static StringBuilder escape(String text, int from, int to, StringBuilder form) {
        int done = from;
        for (int at = from; at < to; at++) {
            char next = text.charAt(at);
            if (next == '\\' || next == '\t' || next == '\n' || next == '\r' || next == MARK) {
                form.append(text, done, at).append('\\').append("\\tnr0".charAt("\\\t\n\r\0".indexOf(next)));
                done = at + 1;
            }
        }
        return form.append(text, done, to);
    }

    /** Appends text that {@link #isDouble}. Zero, NaN and infinity stay plain text, since they are close to nothing else. */
    static StringBuilder appendDouble(String text, int from, int to, StringBuilder form) {
        return form.append(MARK).append(text, from, to).append(MARK);
    }

    /** Joins the items of a bag or a map, in an order that the last digits of their doubles do not decide. */
    static String sorted(List<String> items, String separator) {
        if (items.stream().allMatch(item -> item.indexOf(MARK) < 0)) {
            items.sort(null);
            return String.join(separator, items);
        }
        return items.stream()
                .map(item -> new Item(shape(item), position(item), item))
                .sorted(Comparator.comparing(Item::shape)
                        .thenComparingDouble(Item::position)
                        .thenComparing(Item::text))
                .map(Item::text)
                .collect(Collectors.joining(separator));
    }

    static String shape(String form) {
        StringBuilder shape = new StringBuilder();
        int done = 0;
        for (int open = form.indexOf(MARK); open >= 0; open = form.indexOf(MARK, done)) {
            shape.append(form, done, open + 1);
            done = form.indexOf(MARK, open + 1) + 1;
        }
        return done == 0 ? form : shape.append(form, done, form.length()).toString();
    }

    static List<String> doubles(String form) {
        List<String> doubles = new ArrayList<>();
        for (int open = form.indexOf(MARK), close; open >= 0; open = form.indexOf(MARK, close + 1)) {
            close = form.indexOf(MARK, open + 1);
            doubles.add(form.substring(open + 1, close));
        }
        return doubles;
    }

    /**
     * One number for all the doubles, such that sorting by it brings close rows within {@link #reach} of each other. It
     * is a sum of logarithms, so a small double moves it as much as a large one does. Each has its own weight from 1 to 2.
     */
    static double position(String form) {
        double position = 0;
        double weight = 1;
        for (String text : doubles(form)) {
            double value = Double.parseDouble(text);
            position += weight * (Math.log(Math.abs(value)) + (value < 0 ? Math.PI : 0));
            weight = 1 + (weight + GOLDEN_RATIO) % 1;
        }
        return position;
    }

    /** How far apart the positions of close rows can be, with room for the rounding of the logarithms. */
    static double reach(int doubles, @Nullable Double tolerance) {
        return doubles * (1e-10 - 2 * Math.log1p(-Objects.requireNonNullElse(tolerance, LAST_DIGITS)));
    }

    /** @param tolerance see {@link DiffOptions#tolerance} */
    static boolean areClose(String one, String other, @Nullable Double tolerance) {
        double left = Double.parseDouble(one);
        double right = Double.parseDouble(other);
        double larger = Math.max(Math.abs(left), Math.abs(right));
        if (tolerance != null || one.equals(other)) {
            return Math.abs(left - right) <= Objects.requireNonNullElse(tolerance, 0.0) * larger;
        }
        boolean whole = left == Math.rint(left) && right == Math.rint(right) && larger <= EXACT_WHOLE;
        return Math.abs(left - right) <= LAST_DIGITS * larger
                && !whole
                && Math.max(digits(one), digits(other)) > EXACT_DIGITS;
    }

    private static int digits(String number) {
        return new BigDecimal(number).stripTrailingZeros().precision();
    }

    /** Whether some text is written as Java prints a double other than zero. 007, 1.50 and 1e5 are not. */
    static boolean isDouble(String text, int from, int to) {
        int first = from < to && text.charAt(from) == '-' ? from + 1 : from;
        int point = skipDigits(text, first, to);
        if (point == first || point == to || text.charAt(point) != '.') {
            return false;
        }
        int end = skipDigits(text, point + 1, to);
        if (end == point + 1
                || (text.charAt(first) == '0' && point > first + 1)
                || (text.charAt(end - 1) == '0' && end > point + 2)) {
            return false;
        }
        int zeros = first;
        while (zeros < end && (text.charAt(zeros) == '0' || zeros == point)) {
            zeros++;
        }
        int digits = end - zeros - (zeros < point ? 1 : 0);
        if (end == to) {
            return digits > 0 && digits <= 17 && zeros - point < 300;
        }
        // Java 17 prints some large doubles with one digit more than they need.
        return digits > 0
                && digits <= 18
                && zeros == point - 1
                && EXPONENT.matcher(text).region(end, to).matches();
    }

    private static int skipDigits(String text, int from, int to) {
        int at = from;
        while (at < to && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
