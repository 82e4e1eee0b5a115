package trotter.formats.typed;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;

/** Big numbers in files, whose columns have a fixed scale where Pig's values each have their own. */
public final class Decimals {
    /** The most digits that other programs read. */
    public static final int PRECISION = 38;
    /** A scale this large is a writer's default, so the zeros that fill it mean nothing. */
    private static final int FILLER_SCALE = 18;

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
