package trotter.engine.text;

import java.nio.charset.StandardCharsets;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** Prints numbers into an array of bytes. Each method returns where its text ends, and may overwrite some bytes after that. */
final class NumberPrinter {
    /** The most bytes that {@link #print} writes. */
    static final int LONGEST = 32;

    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;

    private NumberPrinter() {}

    /** Prints a value in the form in which a {@link NumberVector} holds it. */
    static int print(Kind kind, long value, byte[] target, int at) {
        if (kind == Kind.DOUBLE) {
            return printDouble(Double.longBitsToDouble(value), target, at);
        } else if (kind == Kind.FLOAT) {
            return printFloat((float) Double.longBitsToDouble(value), target, at);
        }
        return kind == Kind.BOOLEAN
                ? printText(value != 0 ? "true" : "false", target, at)
                : printLong(value, target, at);
    }

    private static int printLong(long value, byte[] target, int at) {
        long magnitude = Math.abs(value);
        if (magnitude < 0 || magnitude >= (long) EIGHT_DIGITS * EIGHT_DIGITS) {
            return printText(Long.toString(value), target, at);
        }
        int first = printSign(value < 0, target, at);
        if (magnitude < EIGHT_DIGITS) {
            return printWhole((int) magnitude, target, first);
        }
        int lastEight = printWhole((int) (magnitude / EIGHT_DIGITS), target, first);
        Words.write(target, lastEight, digits((int) (magnitude % EIGHT_DIGITS)) | ZEROS);
        return lastEight + Long.BYTES;
    }

    /** Prints what {@link FloatingText} gives. The fast path is exact because no two decimals of 15 digits are the same double. */
    private static int printDouble(double value, byte[] target, int at) {
        double magnitude = Math.abs(value);
        if (magnitude < 1e7 && (magnitude >= 1e-3 || magnitude == 0)) {
            long scaled = (long) (magnitude * 1e8 + 0.5);
            if (scaled / 1e8 == magnitude) {
                return printScaled(Double.doubleToRawLongBits(value) < 0, scaled, target, at);
            }
        }
        return printText(FloatingText.of(value), target, at);
    }

    /** Prints what {@link FloatingText} gives. The fast path is exact because no two decimals of 6 digits are the same float. */
    private static int printFloat(float value, byte[] target, int at) {
        double magnitude = Math.abs(value);
        if (magnitude < 1e6 && (magnitude >= 1e-3 || magnitude == 0)) {
            int places = 8;
            while (magnitude * NumberText.POWERS_OF_TEN[places] >= 1e6) {
                places--;
            }
            long rounded = (long) (magnitude * NumberText.POWERS_OF_TEN[places] + 0.5);
            if ((float) (rounded / NumberText.POWERS_OF_TEN[places]) == magnitude) {
                long scaled = rounded * (long) NumberText.POWERS_OF_TEN[8 - places];
                return printScaled(Float.floatToRawIntBits(value) < 0, scaled, target, at);
            }
        }
        return printText(FloatingText.of(value), target, at);
    }

    /** Prints a number that is given in units of its eighth decimal place. */
    private static int printScaled(boolean negative, long scaled, byte[] target, int at) {
        int point = printWhole((int) (scaled / EIGHT_DIGITS), target, printSign(negative, target, at));
        target[point] = '.';
        long fraction = digits((int) (scaled % EIGHT_DIGITS));
        Words.write(target, point + 1, fraction | ZEROS);
        return point + 1 + Long.BYTES - (Long.numberOfLeadingZeros(fraction | 1) >>> 3);
    }

    private static int printSign(boolean negative, byte[] target, int at) {
        target[at] = '-';
        return at + (negative ? 1 : 0);
    }

    private static int printWhole(int belowEightDigits, byte[] target, int at) {
        long digits = digits(belowEightDigits);
        int leadingZeros = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
        Words.write(target, at, (digits | ZEROS) >>> (8 * leadingZeros));
        return at + Long.BYTES - leadingZeros;
    }

    private static int printText(String text, byte[] target, int at) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(encoded, 0, target, at, encoded.length);
        return at + encoded.length;
    }

    /** Eight decimal digits, one to a byte in reading order. Each step divides all the parts of the word at once. */
    private static long digits(int value) {
        long fours = value / 10000 | (long) (value % 10000) << 32;
        long hundreds = ((fours * 10486) >>> 20) & 0x7F0000007FL;
        long pairs = (fours - 100 * hundreds) << 16 | hundreds;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return (pairs - 10 * tens) << 8 | tens;
    }
}
