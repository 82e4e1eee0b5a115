package trotter.engine.text;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** Parses numbers from bytes. Plain digits take an exact short cut, and Java's parsers read the rest. */
final class NumberText {
    /** Each is exact as a double. */
    static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private static final long ZEROS = 0x3030303030303030L;
    private static final long POINTS = 0x2E2E2E2E2E2E2E2EL;
    private static final int SAFE_DIGITS = 18;
    private static final long ROOM_FOR_A_DIGIT = 100_000_000_000_000_000L;

    /** The bits that a double loses as a float, and their value half way between two floats. */
    private static final long BELOW_FLOAT = (1L << 29) - 1;

    private static final long FLOAT_TIE = 1L << 28;

    private NumberText() {}

    static NumberVector integers(BytesVector text, Kind kind, Losses losses) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        long[] values = new long[text.size()];
        long largest = kind == Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        boolean[] nulls = null;
        for (int row = 0; row < values.length; row++) {
            int length = lengths[row];
            int sign = length > 0 && data[starts[row]] == '-' ? 1 : 0;
            long value = digits(data, starts[row] + sign, length - sign);
            values[row] = sign == 0 ? value : -value;
            if ((value < 0 || value > largest) && (length == 0 || !unusual(text, row, kind, values, losses))) {
                nulls = nulls == null ? new boolean[values.length] : nulls;
                nulls[row] = true;
            }
        }
        return new NumberVector(kind, values.length, values, nulls);
    }

    static NumberVector decimals(BytesVector text, Kind kind, Losses losses) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        long[] values = new long[text.size()];
        boolean narrow = kind == Kind.FLOAT;
        boolean[] nulls = null;
        for (int row = 0; row < values.length; row++) {
            int length = lengths[row];
            int sign = length > 0 && data[starts[row]] == '-' ? 1 : 0;
            double value = decimal(data, starts[row] + sign, length - sign);
            if (narrow) {
                // Rounding twice goes wrong only if the first result lies exactly between two floats.
                value = (Double.doubleToRawLongBits(value) & BELOW_FLOAT) == FLOAT_TIE ? -1 : (float) value;
            }
            values[row] = Double.doubleToRawLongBits(value) | (long) sign << 63;
            if (value < 0 && (length == 0 || !unusual(text, row, kind, values, losses))) {
                nulls = nulls == null ? new boolean[values.length] : nulls;
                nulls[row] = true;
            }
        }
        return new NumberVector(kind, values.length, values, nulls);
    }

    /** The value of 1 to 18 digits, or -1. */
    static long digits(byte[] data, int at, int length) {
        if (length > 0 && length <= Long.BYTES && at <= data.length - Long.BYTES) {
            return wordDigits(Words.read(data, at), length);
        }
        return longDigits(data, at, length);
    }

    private static long longDigits(byte[] data, int at, int length) {
        if (length <= 0 || length > SAFE_DIGITS) {
            return -1;
        }
        int head = ((length - 1) & 7) + 1;
        long value = wordDigits(Words.readUpTo(data, at, head), head);
        for (int i = head; i < length && value >= 0; i += Long.BYTES) {
            long more = wordDigits(Words.read(data, at + i), Long.BYTES);
            value = more < 0 ? -1 : value * 100_000_000 + more;
        }
        return value;
    }

    /** The value of a word's first 1 to 8 bytes as digits, or -1. Neighbours are joined in three multiplications. */
    private static long wordDigits(long word, int length) {
        long digits = (word ^ ZEROS) << (Long.SIZE - 8 * length);
        if ((((digits + 0x7676767676767676L) | digits) & Utf8.HIGH_BITS) != 0) {
            return -1;
        }
        long pairs = ((digits * (10 * 256 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (100 * 65536 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * ((10000L << 32) + 1)) >>> 32;
    }

    /** The value of digits with at most one point, or a negative number. One division of exact doubles rounds right. */
    private static double decimal(byte[] data, int at, int length) {
        if (length < 2 || length > Long.BYTES || at > data.length - Long.BYTES) {
            return longDecimal(data, at, length);
        }
        long word = Words.read(data, at);
        int point = Long.numberOfTrailingZeros(Words.matches(word, POINTS)) >>> 3;
        if (point >= length) {
            return (double) wordDigits(word, length);
        }
        long before = ~(-1L << (8 * point));
        long joined = (word & before) | ((word >>> 8) & ~before);
        return wordDigits(joined, length - 1) / POWERS_OF_TEN[length - 1 - point];
    }

    private static double longDecimal(byte[] data, int at, int length) {
        if (length > POWERS_OF_TEN.length) {
            return -1;
        }
        long digits = 0;
        int point = -1;
        for (int i = 0; i < length; i++) {
            int digit = data[at + i] - '0';
            if (digit >= 0 && digit <= 9 && digits < ROOM_FOR_A_DIGIT) {
                digits = digits * 10 + digit;
            } else if (data[at + i] == '.' && point < 0) {
                point = i;
            } else {
                return -1;
            }
        }
        if (length == (point < 0 ? 0 : 1)) {
            return -1;
        }
        double power = POWERS_OF_TEN[point < 0 ? 0 : length - 1 - point];
        return digits <= 1L << 53 ? digits / power : quotient(digits, power);
    }

    /**
     * Divides a number that no double holds, such as the 17 digits that Python prints. The remainder corrects the
     * quotient. It gives -1 if the result is so near the middle of two doubles that it may be rounded the wrong way.
     */
    private static double quotient(long digits, double power) {
        double rounded = (double) digits;
        double first = rounded / power;
        double correction = (Math.fma(-first, power, rounded) + (double) (digits - (long) rounded)) / power;
        double low = first + correction * (1 - 0x1p-40);
        return low == first + correction * (1 + 0x1p-40) ? low : -1;
    }

    /** Parses a row that the fast path cannot. If it is no number, records the loss and returns false. */
    private static boolean unusual(BytesVector text, int row, Kind kind, long[] values, Losses losses) {
        String number = text.stringAt(row).trim();
        if (kind == Kind.LONG && text.kind() == Kind.BYTEARRAY && (number.endsWith("L") || number.endsWith("l"))) {
            number = number.substring(0, number.length() - 1);
        }
        Number value = parse(number, kind);
        if (value == null) {
            losses.add(Loss.UNREADABLE, row);
            return false;
        }
        if (kind.isWhole() && value instanceof Double exact) {
            values[row] = exact.longValue();
            if (exact != Math.rint(exact)) {
                losses.add(Loss.FRACTION, row);
            }
        } else {
            values[row] = NumberVector.unbox(value);
        }
        return true;
    }

    /** Gives a double for a whole kind too, unless the text is a plain long. */
    private static @Nullable Number parse(String number, Kind kind) {
        if (!mayBeNumber(number)) {
            return null;
        }
        try {
            if (kind == Kind.FLOAT) {
                return Float.valueOf(number);
            } else if (kind == Kind.DOUBLE) {
                return Double.valueOf(number);
            } else if (kind == Kind.LONG && isWhole(number)) {
                return Long.valueOf(number);
            }
            double value = Double.parseDouble(number);
            boolean fits = kind == Kind.INT ? value > -0x1p31 - 1 && value < 0x1p31 : Math.abs(value) < 0x1p63;
            return fits ? Double.valueOf(value) : null;
        } catch (NumberFormatException unreadable) {
            return null;
        }
    }

    /** A quick test that saves throwing an exception for each value in a column of words. */
    private static boolean mayBeNumber(String text) {
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        char first = at < text.length() ? text.charAt(at) : ' ';
        return (first >= '0' && first <= '9')
                || first == '.'
                || text.startsWith("NaN", at)
                || text.startsWith("Infinity", at);
    }

    private static boolean isWhole(String text) {
        for (int i = 1; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }
}
