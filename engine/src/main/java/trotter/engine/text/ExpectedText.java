package trotter.engine.text;

import java.util.Arrays;
import trotter.engine.vector.Words;

/** A short text that is likely to come again, in the form that is quickest to compare. */
public final class ExpectedText {
    private static final int HEAD_BYTES = 2 * Long.BYTES;

    private int length;

    // The first two words, and the bits of them that count.
    private long first;
    private long second;
    private long firstMask;
    private long secondMask;

    private byte[] tail = {};

    public void set(byte[] data, int from, int to) {
        length = to - from;
        first = Words.readUpTo(data, from, length);
        second = Words.readUpTo(data, from + Long.BYTES, length - Long.BYTES);
        firstMask = Words.lowBytes(length);
        secondMask = Words.lowBytes(length - Long.BYTES);
        tail = length > HEAD_BYTES ? Arrays.copyOfRange(data, from + HEAD_BYTES, to) : tail;
    }

    int length() {
        return length;
    }

    /** Whether the text lies at the start of a range. Near the end of the array it may fail to see that it does. */
    boolean starts(byte[] data, int from, int to) {
        return length <= to - from
                && from <= data.length - HEAD_BYTES
                && (((Words.read(data, from) ^ first) & firstMask)
                                | ((Words.read(data, from + Long.BYTES) ^ second) & secondMask))
                        == 0
                && (length <= HEAD_BYTES || Words.equal(data, from + HEAD_BYTES, tail, 0, tail.length));
    }
}
