package trotter.formats.parquet.write;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;

/** The bytes of a page as they are encoded. */
final class PageBuffer {
    /** A run of equal values is worth a header of its own from this length on. */
    private static final int LEAST_REPEATS = 16;

    /** The most packed values that a header of one byte can count. */
    private static final int MOST_PACKED = 63 * 8;

    private byte[] data = {};
    private int size;

    byte[] data() {
        return data;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Clears it and gives up its array. */
    void release() {
        data = new byte[0];
        size = 0;
    }

    void add(PageBuffer other) {
        reserve(other.size);
        System.arraycopy(other.data, 0, data, size, other.size);
        size += other.size;
    }

    /** Adds what {@link StoredType#convert} gives, in the plain encoding. Booleans go through {@link #addPacked}. */
    void addPlain(Type type, Vector flat) {
        int count = flat.size();
        if (flat instanceof BytesVector bytes) {
            reserve(bytes.bytes());
            size = bytes(bytes, type == Type.BYTE_ARRAY ? Integer.BYTES : 0, data, size);
            return;
        }
        long[] values = ((NumberVector) flat).values();
        reserve((long) count * Long.BYTES);
        if (type == Type.INT64 || type == Type.DOUBLE) {
            ByteBuffer.wrap(data, size, count * Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .put(values, 0, count);
            size += count * Long.BYTES;
        } else {
            ints(values, count, type == Type.FLOAT, data, size);
            size += count * Integer.BYTES;
        }
    }

    /** Adds levels, after their length. If {@code levels} is null, they all are the greatest. */
    void addLevels(int @Nullable [] levels, int count, int greatest) {
        reserve(Integer.BYTES);
        int start = size;
        size += Integer.BYTES;
        if (levels == null) {
            addRepeats(greatest, count, widthOf(greatest));
        } else {
            addRuns(levels, count, widthOf(greatest));
        }
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).putInt(start, size - start - Integer.BYTES);
    }

    /** Adds the ids of a dictionary's entries, after their width. */
    void addIds(int[] ids, int count, int entries) {
        int width = widthOf(Math.max(1, entries - 1));
        reserve(1);
        data[size++] = (byte) width;
        addRuns(ids, count, width);
    }

    /** Adds values of a few bits each, with zeros after them up to a multiple of eight values. */
    void addPacked(int[] values, int from, int to, int width) {
        int bytes = (to - from + 7) / 8 * width;
        reserve(bytes);
        int end = pack(values, from, to, width, data, size);
        size += bytes;
        Arrays.fill(data, Math.min(end, size), size, (byte) 0);
    }

    /** Packed values come in eights, so a repeated run can start only where such a group ends. */
    private void addRuns(int[] values, int count, int width) {
        for (int at = 0; at < count; ) {
            int end = at;
            while (end < count
                    && end - at < MOST_PACKED
                    && repeats(values, end, Math.min(count, end + LEAST_REPEATS)) < LEAST_REPEATS) {
                end = Math.min(count, end + 8);
            }
            if (end > at) {
                addHeader((end - at + 7) / 8 * 2 + 1);
                addPacked(values, at, end, width);
            } else {
                end += repeats(values, at, count);
                addRepeats(values[at], end - at, width);
            }
            at = end;
        }
    }

    private void addRepeats(int value, int count, int width) {
        addHeader(count << 1);
        Words.write(data, size, value);
        size += (width + 7) / 8;
    }

    private void addHeader(int header) {
        reserve(Long.BYTES);
        int rest = header;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            data[size++] = (byte) (rest | 0x80);
        }
        data[size++] = (byte) rest;
    }

    private void reserve(long more) {
        long needed = size + more + Words.SLACK;
        if (needed > data.length) {
            data = Arrays.copyOf(data, Math.toIntExact(needed + Math.min(needed / 2, 1 << 20)));
        }
    }

    private static int widthOf(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    private static int repeats(int[] values, int from, int to) {
        int at = from + 1;
        while (at < to && values[at] == values[from]) {
            at++;
        }
        return at - from;
    }

    /** Returns the end of the bytes that it has written. */
    private static int pack(int[] values, int from, int to, int width, byte[] data, int start) {
        int at = start;
        long word = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            word |= (long) values[i] << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                Words.write(data, at, word);
                at += Integer.BYTES;
                word >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        Words.write(data, at, word);
        return at + Long.BYTES;
    }

    private static void ints(long[] values, int count, boolean floats, byte[] data, int start) {
        for (int i = 0; i < count; i++) {
            long value = floats ? Float.floatToRawIntBits((float) Double.longBitsToDouble(values[i])) : values[i];
            Words.write(data, start + i * Integer.BYTES, value);
        }
    }

    private static int bytes(BytesVector values, int prefix, byte[] data, int start) {
        byte[] source = values.data();
        int[] starts = values.starts();
        int[] lengths = values.lengths();
        int at = start;
        for (int i = 0; i < values.size(); i++) {
            Words.write(data, at, lengths[i]);
            Words.append(source, starts[i], lengths[i], data, at + prefix);
            at += prefix + lengths[i];
        }
        return at;
    }
}
