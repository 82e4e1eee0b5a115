package trotter.formats.orc.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** The columns that become a {@link NumberVector}. */
final class NumberReaders {
    private NumberReaders() {}

    static final class Integers extends ColumnReader {
        private final RunDecoder data;

        Integers(Stripe stripe, OrcType type) {
            super(stripe, type);
            data = indexed(
                    type.category() == OrcType.Category.BYTE
                            ? RunDecoder.ofBytes(stripe.stream(type, Stripe.DATA))
                            : stripe.integers(type, Stripe.DATA, true));
        }

        @Override
        Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
            NumberVector numbers = new NumberVector(type.type().kind(), count, spread(data.read(values), nulls), nulls);
            RunDecoder.require(numbers.kind() == Kind.LONG || numbers.magnitudeBits() < Integer.SIZE);
            return numbers;
        }

        @Override
        void skipValues(int values) throws IOException {
            data.skip(values);
        }
    }

    static final class Booleans extends ColumnReader {
        private final BitDecoder data;

        Booleans(Stripe stripe, OrcType type) {
            super(stripe, type);
            data = indexed(new BitDecoder(stripe.stream(type, Stripe.DATA)));
        }

        @Override
        Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
            boolean[] zeros = data.zeros(values);
            long[] bits = new long[values];
            for (int i = 0; i < values; i++) {
                bits[i] = zeros[i] ? 0 : 1;
            }
            return new NumberVector(Kind.BOOLEAN, count, spread(bits, nulls), nulls);
        }
    }

    static final class Floats extends ColumnReader {
        private final ChunkStream data;
        private final int width;

        Floats(Stripe stripe, OrcType type) {
            super(stripe, type);
            data = indexed(stripe.stream(type, Stripe.DATA));
            width = type.category() == OrcType.Category.FLOAT ? Float.BYTES : Double.BYTES;
        }

        @Override
        Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
            long[] bits = doubles(data.read(Math.multiplyExact(values, width)), values, width);
            return new NumberVector(type.type().kind(), count, spread(bits, nulls), nulls);
        }

        private static long[] doubles(byte[] stored, int count, int width) {
            long[] bits = new long[count];
            for (int i = 0; i < count; i++) {
                long word = Words.read(stored, i * width);
                bits[i] = width == Double.BYTES ? word : Double.doubleToRawLongBits(Float.intBitsToFloat((int) word));
            }
            return bits;
        }

        @Override
        void skipValues(int values) {
            data.skip((long) values * width);
        }
    }
}
