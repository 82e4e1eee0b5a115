package trotter.engine.expression;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;

/**
 * The loops of comparisons. Each fills {@code rows}, which is as long as its input, with the rows that pass, and returns
 * how many there are. They avoid branching on the outcome, which is hard to predict.
 *
 * <p>The operator is a mask of the orders that pass: {@link #LESS}, {@link #EQUAL} and {@link #GREATER}.
 */
final class ComparisonLoops {
    static final int LESS = 1;
    static final int EQUAL = 2;
    static final int GREATER = 4;
    static final int ANY = LESS | EQUAL | GREATER;

    /** The bytes of text in one {@link #key}. */
    private static final int KEY_BYTES = 7;

    private static final long LEAST_DOUBLE = NumberVector.ordered(Double.doubleToLongBits(Double.NEGATIVE_INFINITY));
    private static final long GREATEST_DOUBLE = Double.doubleToLongBits(Double.POSITIVE_INFINITY);

    private ComparisonLoops() {}

    /**
     * Every comparison with a constant asks whether a value is inside a range or outside it. NaN is greater than all
     * else, whatever its sign, so doubles are placed on a circle that starts at minus infinity.
     */
    static int numbers(NumberVector left, long constant, int passing, int[] rows) {
        boolean floating = left.isFloating();
        long least = floating ? LEAST_DOUBLE : Long.MIN_VALUE;
        long firstEqual = floating ? NumberVector.ordered(constant) : constant;
        long lastEqual = firstEqual;
        if (floating && Double.isNaN(Double.longBitsToDouble(constant))) {
            firstEqual = GREATEST_DOUBLE + 1;
            lastEqual = least - 1;
        }
        int inside = (passing & EQUAL) == 0 ? passing ^ ANY : passing;
        long first = (inside & LESS) == 0 ? firstEqual : least;
        long last = (inside & GREATER) == 0 ? lastEqual : least - 1;
        return range(
                left.values(), floating ? Long.MAX_VALUE : 0, first, last - first, inside == passing ? 1 : 0, rows);
    }

    private static int range(long[] values, long signedBits, long first, long span, int flip, int[] rows) {
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            long offset = (values[i] ^ ((values[i] >> 63) & signedBits)) - first;
            // The borrow of an unsigned subtraction tells whether the offset is past the span.
            long outside = (~span & offset) | ((~span | offset) & (span - offset));
            rows[count] = i;
            count += (int) (outside >>> 63) ^ flip;
        }
        return count;
    }

    static int numbers(NumberVector left, NumberVector right, int passing, int[] rows) {
        long[] first = left.values();
        long[] second = right.values();
        boolean floating = left.isFloating();
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            long one = floating ? ordered(first[i]) : first[i];
            long other = floating ? ordered(second[i]) : second[i];
            rows[count] = i;
            count += passes(passing, isLess(other, one) - isLess(one, other));
        }
        return count;
    }

    /** The order of UTF-8 bytes is that of code points. */
    static int text(BytesVector left, byte[] constant, int start, int length, int passing, int[] rows) {
        byte[] data = left.data();
        int[] starts = left.starts();
        int[] lengths = left.lengths();
        long head = key(constant, start, length);
        long undecided = length > KEY_BYTES ? head : -1;
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            long key = key(data, starts[i], lengths[i]);
            int order = key == undecided
                    ? compareTails(data, starts[i], lengths[i], constant, start, length)
                    : Long.signum(key - head);
            rows[count] = i;
            count += passes(passing, order);
        }
        return count;
    }

    static int text(BytesVector left, BytesVector right, int passing, int[] rows) {
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            int start = left.starts()[i];
            int length = left.lengths()[i];
            int otherStart = right.starts()[i];
            int otherLength = right.lengths()[i];
            int order = Long.signum(key(left.data(), start, length) - key(right.data(), otherStart, otherLength));
            if (length > KEY_BYTES && order == 0) {
                order = compareTails(left.data(), start, length, right.data(), otherStart, otherLength);
            }
            rows[count] = i;
            count += passes(passing, order);
        }
        return count;
    }

    /** Two keys for each entry of a dictionary, or null unless all are text that fits in those. */
    static long @Nullable [] keys(Vector dictionary) {
        if (!(dictionary instanceof BytesVector text)) {
            return null;
        }
        long[] keys = new long[2 * text.size()];
        for (int i = 0; i < text.size(); i++) {
            int start = text.starts()[i];
            int length = text.lengths()[i];
            if (length > 2 * KEY_BYTES) {
                return null;
            }
            keys[2 * i] = key(text.data(), start, length);
            keys[2 * i + 1] = length > KEY_BYTES ? key(text.data(), start + KEY_BYTES, length - KEY_BYTES) : 0;
        }
        return keys;
    }

    /** Compares two dictionary columns by the {@link #keys} of their entries. */
    static int entries(long[] leftKeys, int[] leftIds, long[] rightKeys, int[] rightIds, int passing, int[] rows) {
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            int one = 2 * Math.max(0, leftIds[i]);
            int other = 2 * Math.max(0, rightIds[i]);
            // Keys have bits to spare, so the second ones can break a tie of the first.
            long difference =
                    2 * (leftKeys[one] - rightKeys[other]) + Long.signum(leftKeys[one + 1] - rightKeys[other + 1]);
            rows[count] = i;
            count += passes(passing, Long.signum(difference));
        }
        return count;
    }

    /** 1 if an order of -1, 0 or 1 passes, and else 0. */
    static int passes(int passing, int order) {
        return (passing >> (order + 1)) & 1;
    }

    /** The first bytes of a text and then its length, in 60 bits. Texts are in the order of their keys, if those differ. */
    private static long key(byte[] data, int start, int length) {
        long head = Words.readUpTo(data, start, Math.min(length, KEY_BYTES));
        return Long.reverseBytes(head) >>> 4 | Math.min(length, KEY_BYTES + 1);
    }

    /** Orders two texts that have the same key, and more bytes than it holds. */
    private static int compareTails(byte[] left, int start, int length, byte[] right, int otherStart, int otherLength) {
        long difference = key(left, start + KEY_BYTES, length - KEY_BYTES)
                - key(right, otherStart + KEY_BYTES, otherLength - KEY_BYTES);
        return length <= 2 * KEY_BYTES || difference != 0
                ? Long.signum(difference)
                : Integer.signum(Arrays.compareUnsigned(
                        left, start, start + length, right, otherStart, otherStart + otherLength));
    }

    /** A long that compares as {@link Double#compare} says. */
    private static long ordered(long bits) {
        return NumberVector.ordered(Double.doubleToLongBits(Double.longBitsToDouble(bits)));
    }

    private static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }
}
