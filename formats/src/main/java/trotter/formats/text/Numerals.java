package trotter.formats.text;

/** The syntax of decimal numbers. */
public final class Numerals {
    private Numerals() {}

    /** Whether text is digits with an optional point and exponent. */
    public static boolean isUnsigned(byte[] data, int from, int to) {
        int point = skipDigits(data, from, to);
        int end = point < to && data[point] == '.' ? skipDigits(data, point + 1, to) : point;
        if (point == from && end <= point + 1) {
            return false;
        } else if (end + 1 < to && (data[end] == 'e' || data[end] == 'E')) {
            int digits = end + (data[end + 1] == '+' || data[end + 1] == '-' ? 2 : 1);
            return digits < to && skipDigits(data, digits, to) == to;
        }
        return end == to;
    }

    public static int skipDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }
}
