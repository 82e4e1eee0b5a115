package trotter.formats.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** Values that lie one after another. Bytes stay in the page, which has a word of room after its end. */
final class PlainValues implements PageValues {
    private final Kind kind;
    private final int width;
    private final byte[] page;
    private final int end;
    private int at;
    /** For booleans, the bits that are used up. */
    private int bits;

    PlainValues(PrimitiveColumn primitive, byte[] page, int from, int end) {
        this.kind = primitive.storedKind();
        this.width = primitive.width();
        this.page = page;
        this.at = from;
        this.end = end;
    }

    @Override
    public Vector next(int count) {
        if ((kind == Kind.BOOLEAN ? (bits + count + 7L) / 8 : (long) count * (width < 0 ? Integer.BYTES : width))
                > end - at) {
            throw new IllegalArgumentException("a page has too few values");
        }
        if (kind == Kind.BYTEARRAY) {
            return bytes(count);
        }
        long[] values = new long[count];
        switch (kind) {
            case BOOLEAN -> booleans(values);
            case INT -> ints(page, at, values);
            case FLOAT -> {
                ints(page, at, values);
                widen(values);
            }
            default ->
                ByteBuffer.wrap(page, at, count * Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asLongBuffer()
                        .get(values);
        }
        at += count * width;
        return new NumberVector(kind, count, values, null);
    }

    private void booleans(long[] values) {
        for (int i = 0; i < values.length; i++, bits++) {
            values[i] = page[at + (bits >>> 3)] >> (bits & 7) & 1;
        }
    }

    private static void ints(byte[] page, int from, long[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = (int) Words.read(page, from + i * Integer.BYTES);
        }
    }

    private static void widen(long[] floats) {
        for (int i = 0; i < floats.length; i++) {
            floats[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) floats[i]));
        }
    }

    private Vector bytes(int count) {
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int next = at;
        for (int i = 0; i < count; i++) {
            int length = width;
            if (length < 0) {
                length = (int) Words.read(page, next);
                next += Integer.BYTES;
            }
            if (length < 0 || length > end - next) {
                throw new IllegalArgumentException("a value runs past the end of its page");
            }
            starts[i] = next;
            lengths[i] = length;
            next += length;
        }
        at = next;
        return new BytesVector(Kind.BYTEARRAY, count, page, starts, lengths, null);
    }
}
