package trotter.formats.typed;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;

/** Big numbers in files, whose columns have a fixed scale where Pig's values each have their own. */
public final class Decimals {
    /** The most digits that other programs read. */
    public static final int PRECISION = 38;

    public static final int UNSIGNED_LONG_DIGITS = 20;

    /** A scale this large is a writer's default, so the zeros that fill it mean nothing. */
    private static final int FILLER_SCALE = 18;

    /** What undoes a multiplication by each power of five, in the arithmetic of longs. */
    private static final long[] INVERSE_FIVES = new long[Unit.Decimal.DIGITS + 1];

    static {
        INVERSE_FIVES[0] = 1;
        for (int i = 1; i < INVERSE_FIVES.length; i++) {
            INVERSE_FIVES[i] = INVERSE_FIVES[i - 1] * 0xCCCCCCCCCCCCCCCDL;
        }
    }

    private final TaskContext task;
    private final Span span;
    private final int scale;

    public Decimals(TaskContext task, Span span) {
        this.task = task;
        this.span = span;
        long setting = task.settings().number(Setting.DECIMAL_SCALE);
        if (setting > PRECISION) {
            throw task.settings().invalid(Setting.DECIMAL_SCALE, "at most " + PRECISION);
        }
        scale = (int) setting;
    }
    /** The scale of the column that stores a biginteger or a bigdecimal. */
    public int scaleOf(Kind kind) {
        return kind == Kind.BIGINTEGER ? 0 : scale;
    }

    public static BigDecimal read(BigInteger unscaled, int scale) {
        BigDecimal value = new BigDecimal(unscaled, scale);
        return scale < FILLER_SCALE ? value : trimmed(value);
    }
    /** A column of unscaled ints or longs as it is, or null if its values must be {@link #read} one by one. */
    public static @Nullable Vector unboxed(NumberVector unscaled, int scale) {
        Unit unit = scale < FILLER_SCALE ? Unit.Decimal.of(scale) : null;
        return unit == null ? null : FixedPointVector.of(unit, unscaled.size(), unscaled.values(), unscaled.nulls());
    }

    /** Reads unscaled numbers in two's complement, none of which is null. */
    public static Vector read(BytesVector unscaled, int scale) {
        VectorBuilder values = new VectorBuilder(unscaled.size());
        byte[] data = unscaled.data();
        for (int row = 0; row < unscaled.size(); row++) {
            int from = unscaled.starts()[row];
            int length = unscaled.lengths()[row];
            if (length == 0 || length > 2 * Long.BYTES || !addShort(data, from, from + length, scale, values)) {
                values.add(read(new BigInteger(data, from, length), scale));
            }
        }
        return values.build();
    }

    /** Adds a number of up to 128 bits if it fits a long, once any zeros that only fill its scale are dropped. */
    private static boolean addShort(byte[] data, int from, int to, int scale, VectorBuilder values) {
        long high = data[from] >> 7;
        long low = high;
        for (int at = from; at < to; at++) {
            high = high << Byte.SIZE | low >>> 56;
            low = low << Byte.SIZE | (data[at] & 0xFF);
        }
        // A power of ten is one of two times one of five, and multiplying by the inverse of that divides exactly.
        int most = scale < FILLER_SCALE ? 0 : Math.min(Unit.Decimal.DIGITS, Long.numberOfTrailingZeros(low));
        for (int zeros = most; zeros >= 0 && scale <= FILLER_SCALE; zeros--) {
            long count = (zeros == 0 ? low : low >>> zeros | high << -zeros) * INVERSE_FIVES[zeros];
            long power = Unit.Decimal.powerOfTen(zeros);
            if (count * power == low && Math.multiplyHigh(count, power) == high) {
                values.addDecimal(count, scale - zeros);
                return true;
            }
        }
        return false;
    }

    /** A number in two's complement, with its sign repeated in front to fill a width. */
    public static byte[] widened(byte[] digits, int width) {
        byte[] wide = new byte[width];
        Arrays.fill(wide, digits[0] < 0 ? (byte) -1 : 0);
        System.arraycopy(digits, 0, wide, width - digits.length, digits.length);
        return wide;
    }
    /** Without zeros at the end of its fraction. */
    public static BigDecimal trimmed(BigDecimal value) {
        BigDecimal trimmed = value.stripTrailingZeros();
        return trimmed.scale() < 0 ? trimmed.setScale(0) : trimmed;
    }
    /** Whether any count of a unit fits a column as it is, with a factor that fits a long. */
    public static boolean alwaysFit(Unit.Decimal unit, int precision, int columnScale) {
        int zeros = columnScale - unit.scale();
        return zeros >= 0 && zeros <= Unit.Decimal.DIGITS && zeros + Unit.Decimal.DIGITS < precision;
    }

    /** Whether a count of a unit fits a column as it is. */
    public static boolean fits(long count, Unit.Decimal unit, int precision, int columnScale) {
        int digits = precision - (columnScale - unit.scale());
        return columnScale >= unit.scale()
                && (digits > Unit.Decimal.DIGITS
                        || (digits >= 0
                                && count < Unit.Decimal.powerOfTen(digits)
                                && count > -Unit.Decimal.powerOfTen(digits)));
    }

    /** A big number at a column's scale. Rounding is an event of the store check, and overflow always fails. */
    public BigDecimal fit(Object number, int precision, int columnScale) {
        BigDecimal value = number instanceof BigInteger whole ? new BigDecimal(whole) : (BigDecimal) number;
        long wholeDigits = value.signum() == 0 ? -columnScale : (long) value.precision() - value.scale();
        if (wholeDigits > precision - columnScale) {
            throw error("has too many digits for", value, precision, columnScale)
                    .exception();
        }
        // Rounding a number with a huge exponent would take very long.
        BigDecimal fitted =
                (wholeDigits < -columnScale ? BigDecimal.ZERO : value).setScale(columnScale, RoundingMode.HALF_UP);
        if (fitted.precision() > precision) {
            throw error("has too many digits for", value, precision, columnScale)
                    .exception();
        }
        if (fitted.compareTo(value) != 0) {
            task.warnings()
                    .report(
                            Check.STORE,
                            span + " decimals",
                            1,
                            () -> error("must be rounded to fit", value, precision, columnScale));
        }
        return fitted;
    }

    private Diagnostic error(String reason, BigDecimal value, int precision, int columnScale) {
        return Diagnostic.error(
                        Samples.quote(value.toString()) + " " + reason + " a column of decimal(" + precision + ","
                                + columnScale + ")",
                        span)
                .withNote("cast it to double or chararray, or choose the digits after the point with SET "
                        + Setting.DECIMAL_SCALE.key());
    }
}
