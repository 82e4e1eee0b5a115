package trotter.engine.builtin.call;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import trotter.engine.text.ByteSearch;
import trotter.engine.vector.BytesVector;

/**
 * A view of UTF-8 text that is moved from row to row, so that a function need neither decode nor copy. It holds only
 * until the next row. Offsets are positions in {@link #data}.
 */
public final class Slice {
    private byte[] data = {};
    private int start;
    private int end;

    public static Slice of(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return new Slice().pointAt(encoded, 0, encoded.length);
    }

    public Slice pointAt(BytesVector vector, int row) {
        int from = vector.starts()[row];
        return pointAt(vector.data(), from, from + vector.lengths()[row]);
    }

    public Slice pointAt(byte[] bytes, int from, int to) {
        // Storing a reference costs a garbage-collector barrier, and the array seldom changes.
        if (data != bytes) {
            data = bytes;
        }
        return cut(from, to);
    }

    /** Narrows this view. */
    public Slice cut(int from, int to) {
        start = from;
        end = to;
        return this;
    }

    public byte[] data() {
        return data;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** In bytes. */
    public int length() {
        return end - start;
    }

    public boolean isAscii() {
        return ByteSearch.isAscii(data, start, end);
    }

    /** How many UTF-16 units, which Pig's positions count, lie before an offset. */
    public int unitsBefore(int offset) {
        return ByteSearch.countUnits(data, start, offset);
    }

    /** Whether the other text stands at an offset. */
    public boolean hasAt(int offset, Slice other) {
        return offset >= start
                && other.length() <= end - offset
                && Arrays.equals(data, offset, offset + other.length(), other.data, other.start, other.end);
    }

    @Override
    public String toString() {
        return new String(data, start, length(), StandardCharsets.UTF_8);
    }
}
