package trotter.formats.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** Numbers, or the bits of booleans, that lie one after another in a page with a word of room after its end. */
record PlainNumbers(Kind kind, byte[] page, int start) implements PageValues {
    @Override
    public Vector range(int from, int count) {
        if (kind != Kind.LONG && kind != Kind.DOUBLE) {
            return select(Rows.range(0, count), from, count);
        }
        long[] values = new long[count];
        ByteBuffer.wrap(page, start + from * Long.BYTES, count * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(values);
        return new NumberVector(kind, count, values, null);
    }

    @Override
    public Vector select(int[] rows, int offset, int count) {
        long[] values = new long[count];
        switch (kind) {
            case BOOLEAN -> booleans(page, start, rows, offset, values);
            case INT, FLOAT -> ints(page, start + offset * Integer.BYTES, rows, values);
            default -> longs(page, start + offset * Long.BYTES, rows, values);
        }
        if (kind == Kind.FLOAT) {
            widen(values);
        }
        return new NumberVector(kind, count, values, null);
    }

    private static void booleans(byte[] page, int start, int[] rows, int offset, long[] values) {
        for (int i = 0; i < values.length; i++) {
            int bit = rows[i] + offset;
            values[i] = page[start + (bit >>> 3)] >> (bit & 7) & 1;
        }
    }

    private static void ints(byte[] page, int start, int[] rows, long[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = (int) Words.read(page, start + rows[i] * Integer.BYTES);
        }
    }

    private static void longs(byte[] page, int start, int[] rows, long[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = Words.read(page, start + rows[i] * Long.BYTES);
        }
    }

    private static void widen(long[] floats) {
        for (int i = 0; i < floats.length; i++) {
            floats[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) floats[i]));
        }
    }
}
