package trotter.formats.orc.read;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.Decimals;
import trotter.language.type.FileType;

/** Decimals, each as a varint of any length and a scale of its own. They lose the zeros at the end of their fractions. */
final class DecimalReader extends ColumnReader {
    /** No writer comes near this in the bits of a number or in its scale, and far more would take very long. */
    private static final int LIMIT = 512;

    private final ChunkStream digits;

    /** The scales, or else the unscaled values of a column that is stored as longs. */
    private final RunDecoder runs;

    private final boolean asLongs;
    private final int columnScale;

    DecimalReader(Stripe stripe, OrcType type) {
        super(stripe, type);
        FileType declared = (FileType) type.type();
        columnScale = declared.scale();
        asLongs = stripe.tail().storesDecimalsAsLongs() && declared.size() <= Unit.Decimal.DIGITS;
        digits = stripe.stream(type, Stripe.DATA);
        if (asLongs) {
            runs = indexed(RunDecoder.ofIntegers(digits, true, true));
        } else {
            indexed(digits);
            runs = indexed(stripe.integers(type, Stripe.SECONDARY, true));
        }
    }

    @Override
    Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
        long[] numbers = spread(runs.read(values), nulls);
        long[] unscaled = asLongs ? numbers : new long[count];
        BigInteger[] large = new BigInteger[count];
        for (int row = 0; row < count && !asLongs; row++) {
            if (nulls == null || !nulls[row]) {
                readDigits(row, unscaled, large);
                RunDecoder.require(numbers[row] >= -LIMIT && numbers[row] <= LIMIT);
            }
        }
        return stripe.lazy(count, (rows, size) -> {
            VectorBuilder decimals = new VectorBuilder(size);
            for (int i = 0; i < size; i++) {
                int row = rows[i];
                if (nulls != null && nulls[row]) {
                    decimals.addNulls(1);
                } else {
                    add(unscaled[row], large[row], asLongs ? columnScale : (int) numbers[row], decimals);
                }
            }
            return decimals.build();
        });
    }

    private void readDigits(int row, long[] unscaled, BigInteger[] large) throws IOException {
        long low = 0;
        int next = 0x80;
        int shift = 0;
        for (; next >= 0x80 && shift < Long.SIZE - 1; shift += 7) {
            next = digits.next();
            low |= (long) (next & 0x7F) << shift;
        }
        unscaled[row] = RunDecoder.signed(low);
        if (next >= 0x80) {
            BigInteger zigzag = BigInteger.valueOf(low);
            for (; next >= 0x80; shift += 7) {
                RunDecoder.require(shift < LIMIT);
                next = digits.next();
                zigzag = zigzag.or(BigInteger.valueOf(next & 0x7F).shiftLeft(shift));
            }
            large[row] = zigzag.testBit(0) ? zigzag.shiftRight(1).not() : zigzag.shiftRight(1);
        }
    }

    private static void add(long unscaled, @Nullable BigInteger large, int scale, VectorBuilder decimals) {
        if (large != null || scale < 0) {
            decimals.add(Decimals.trimmed(new BigDecimal(large == null ? BigInteger.valueOf(unscaled) : large, scale)));
            return;
        }
        long count = unscaled;
        int places = scale;
        for (; places > 0 && count % 10 == 0; places--) {
            count /= 10;
        }
        decimals.addDecimal(count, places);
    }
}
