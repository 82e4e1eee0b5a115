package trotter.engine.text;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;

/** Reads and prints bigdecimals of a few digits without boxing them. */
final class DecimalText {
    /** The most bytes that {@link #print} writes. */
    static final int LONGEST = 21;

    /** BigDecimal prints an exponent only for a tiny number, which has a greater scale than this. */
    static final int MOST_PLAIN_SCALE = 6;

    private static final long POINTS = Words.repeat((byte) '.');
    private static final int UNUSUAL = -1;

    private DecimalText() {}

    static Vector read(BytesVector text, Losses losses) {
        long[] counts = new long[text.size()];
        int[] scales = new int[counts.length];
        if (counts.length > 0 && readUsual(text.data(), text.starts(), text.lengths(), counts, scales)) {
            return FixedPointVector.of(new Unit.Decimal(scales[0]), counts.length, counts, null);
        }
        VectorBuilder values = new VectorBuilder(counts.length);
        for (int row = 0; row < counts.length; row++) {
            if (scales[row] != UNUSUAL) {
                values.addDecimal(counts[row], scales[row]);
            } else {
                values.add(text.lengths()[row] == 0 ? null : parse(text, row, losses));
            }
        }
        return values.build();
    }

    /** Writes a number whose scale is plain, and returns where it ends. */
    static int print(long count, int scale, byte[] target, int start) {
        // Every long has a negative, so the digits are taken from that.
        long rest = -Math.abs(count);
        int digits = 1;
        for (long above = rest / 10; above != 0; above /= 10) {
            digits++;
        }
        target[start] = '-';
        int first = count < 0 ? start + 1 : start;
        int end = first + Math.max(digits, scale + 1) + (scale > 0 ? 1 : 0);
        for (int at = end - 1; at >= first; at--) {
            if (scale > 0 && at == end - 1 - scale) {
                target[at] = '.';
            } else {
                target[at] = (byte) ('0' - rest % 10);
                rest /= 10;
            }
        }
        return end;
    }

    /** Reads digits with at most a minus sign and a point. Returns whether all rows were such, and had one scale. */
    private static boolean readUsual(byte[] data, int[] starts, int[] lengths, long[] counts, int[] scales) {
        int differing = 0;
        for (int row = 0; row < counts.length; row++) {
            int sign = lengths[row] > 0 && data[starts[row]] == '-' ? 1 : 0;
            int at = starts[row] + sign;
            int length = lengths[row] - sign;
            int point = point(data, at, length);
            int scale = Math.max(0, length - 1 - point);
            long whole = NumberText.digits(data, at, point);
            long fraction = scale == 0 ? 0 : NumberText.digits(data, at + point + 1, scale);
            if ((whole | fraction) < 0 || point + scale > Unit.Decimal.DIGITS) {
                scale = UNUSUAL;
            } else {
                long count = whole * (long) NumberText.POWERS_OF_TEN[scale] + fraction;
                counts[row] = sign == 0 ? count : -count;
            }
            scales[row] = scale;
            differing |= scale ^ scales[0];
        }
        return differing == 0 && scales[0] != UNUSUAL;
    }

    /** How many bytes come before the first point, or the length if there is none. */
    private static int point(byte[] data, int at, int length) {
        for (int done = 0; done < length; done += Long.BYTES) {
            long points = Words.matches(Words.readUpTo(data, at + done, length - done), POINTS);
            if (points != 0) {
                return done + (Long.numberOfTrailingZeros(points) >>> 3);
            }
        }
        return length;
    }

    private static @Nullable BigDecimal parse(BytesVector text, int row, Losses losses) {
        try {
            return new BigDecimal(text.stringAt(row));
        } catch (IllegalArgumentException | ArithmeticException unreadable) {
            losses.add(Loss.UNREADABLE, row);
            return null;
        }
    }
}
