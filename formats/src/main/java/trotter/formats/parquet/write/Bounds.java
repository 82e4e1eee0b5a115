package trotter.formats.parquet.write;

import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** The least and the greatest of some stored values. */
final class Bounds {
    /** Longer text is cut for the statistics. */
    private static final int LONGEST = 64;

    private final Type type;
    private final boolean floating;
    private final StoredType.Order order;

    /** Flipping the first bit lets unsigned words be compared as signed ones. */
    private final long sign;

    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    /** Once there are bytes, the longs hold their first words, which settle most comparisons. */
    private byte @Nullable [] leastBytes;

    private byte @Nullable [] greatestBytes;

    Bounds(StoredType stored) {
        this.type = stored.physical();
        this.order = stored.order();
        this.sign = order == StoredType.Order.UNSIGNED ? Long.MIN_VALUE : 0;
        this.floating = type == Type.FLOAT || type == Type.DOUBLE;
    }

    void add(Vector flat) {
        if (flat instanceof BytesVector bytes) {
            for (int i = 0; i < bytes.size(); i++) {
                add(bytes.data(), bytes.starts()[i], bytes.lengths()[i]);
            }
        } else if (flat instanceof NumberVector numbers) {
            add(numbers.values(), numbers.size());
        }
    }

    void add(Bounds other) {
        if (other.leastBytes != null && other.greatestBytes != null) {
            add(other.leastBytes, 0, other.leastBytes.length);
            add(other.greatestBytes, 0, other.greatestBytes.length);
        } else {
            least = Math.min(least, other.least);
            greatest = Math.max(greatest, other.greatest);
        }
    }

    /** Whether there are values, and both bounds can be stored. Readers disagree on bounds that leave out a NaN. */
    boolean areKnown() {
        if (order == StoredType.Order.NONE) {
            return false;
        }
        if (greatestBytes != null) {
            return greatestBytes.length <= LONGEST || lastToRaise(greatestBytes) >= 0;
        }
        return least <= greatest && !(floating && (Double.isNaN(real(least)) || Double.isNaN(real(greatest))));
    }

    /** Whether they are values of the column, and not text that was cut. */
    boolean areExact() {
        return leastBytes == null
                || greatestBytes == null
                || Math.max(leastBytes.length, greatestBytes.length) <= LONGEST;
    }

    byte[] least() {
        if (leastBytes == null) {
            // The format asks for the zero that is lower here, and the higher one in the other bound.
            return encoded(floating && real(least) == 0 ? NumberVector.ordered(Long.MIN_VALUE) : least);
        }
        int length = Math.min(leastBytes.length, LONGEST);
        while (length > 0 && length < leastBytes.length && (leastBytes[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(leastBytes, length);
    }

    byte[] greatest() {
        if (greatestBytes == null) {
            return encoded(floating && real(greatest) == 0 ? 0 : greatest);
        }
        if (greatestBytes.length <= LONGEST) {
            return greatestBytes;
        }
        byte[] above = Arrays.copyOf(greatestBytes, lastToRaise(greatestBytes) + 1);
        above[above.length - 1]++;
        return above;
    }

    private void add(long[] values, int count) {
        long flips = floating ? Long.MAX_VALUE : 0;
        long low = least;
        long high = greatest;
        for (int i = 0; i < count; i++) {
            long ordered = values[i] ^ (values[i] >> 63 & flips) ^ sign;
            low = Math.min(low, ordered);
            high = Math.max(high, ordered);
        }
        least = low;
        greatest = high;
    }

    private void add(byte[] data, int from, int length) {
        long word = Long.reverseBytes(Words.readUpTo(data, from, length)) ^ sign;
        if (word < least || (word == least && (leastBytes == null || compare(data, from, length, leastBytes) < 0))) {
            least = word;
            leastBytes = copy(data, from, length);
        }
        if (word > greatest
                || (word == greatest && (greatestBytes == null || compare(data, from, length, greatestBytes) > 0))) {
            greatest = word;
            greatestBytes = copy(data, from, length);
        }
    }

    /** One byte past the longest bound is enough to tell that a value was cut. */
    private static byte[] copy(byte[] data, int from, int length) {
        return Arrays.copyOfRange(data, from, from + Math.min(length, LONGEST + 1));
    }

    private static int compare(byte[] data, int from, int length, byte[] bound) {
        return Arrays.compareUnsigned(data, from, from + Math.min(length, LONGEST + 1), bound, 0, bound.length);
    }

    /** The last place in a bound's length whose character stays ASCII if one is added to it, or -1. */
    private static int lastToRaise(byte[] text) {
        int at = LONGEST - 1;
        while (at >= 0 && (text[at] < 0 || text[at] == Byte.MAX_VALUE)) {
            at--;
        }
        return at;
    }

    private static double real(long ordered) {
        return Double.longBitsToDouble(NumberVector.ordered(ordered));
    }

    private byte[] encoded(long bound) {
        if (type == Type.BOOLEAN) {
            return new byte[] {(byte) bound};
        }
        PageBuffer plain = new PageBuffer();
        plain.addPlain(
                type,
                new NumberVector(
                        Kind.LONG, 1, new long[] {floating ? NumberVector.ordered(bound) : bound ^ sign}, null));
        return Arrays.copyOf(plain.data(), plain.size());
    }
}
