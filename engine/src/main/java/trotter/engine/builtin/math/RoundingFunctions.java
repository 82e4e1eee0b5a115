package trotter.engine.builtin.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.text.FloatingText;
import trotter.engine.vector.Unit;
import trotter.generator.Builtin;
import trotter.generator.Default;
import trotter.generator.Form;
import trotter.language.type.Kind;

/** ABS, ROUND and ROUND_TO, which keep to the type of their argument. They read untyped text themselves. */
final class RoundingFunctions {
    /** No double has a digit further from the point than this. */
    private static final int MOST_DIGITS = 400;

    private RoundingFunctions() {}

    @Builtin(
            name = "ABS",
            also = "IntAbs",
            mayFail = true,
            doc = "A number without its sign. Untyped text that is no number stops the job.",
            example = "ABS(-3)",
            gives = "3")
    static int absolute(int number, CallSite site) {
        if (number == Integer.MIN_VALUE) {
            site.numberReports().overflow(Kind.INT, 1, () -> "ABS(" + number + ")");
        }
        return Math.abs(number);
    }

    @Builtin(name = "ABS", also = "LongAbs", mayFail = true)
    static long absolute(long number, CallSite site) {
        if (number == Long.MIN_VALUE) {
            site.numberReports().overflow(Kind.LONG, 1, () -> "ABS(" + number + ")");
        }
        return Math.abs(number);
    }

    @Builtin(name = "ABS", also = "FloatAbs")
    static float absolute(float number) {
        return Math.abs(number);
    }

    @Builtin(
            name = "ABS",
            forms = {
                @Form(takes = "double number", also = "DoubleAbs"),
                @Form(takes = "bytearray number", mayFail = true)
            })
    static double absolute(double number) {
        return Math.abs(number);
    }

    @Builtin(name = "ABS", also = "BigIntegerAbs")
    static BigInteger absolute(BigInteger number) {
        return number.abs();
    }

    @Builtin(name = "ABS", also = "BigDecimalAbs")
    static BigDecimal absolute(BigDecimal number) {
        return number.abs();
    }

    @Builtin(name = "ROUND")
    static int round(int number) {
        return number;
    }

    @Builtin(name = "ROUND")
    static long round(long number) {
        return number;
    }

    @Builtin(name = "ROUND", also = "FloatRound")
    static int round(float number) {
        return Math.round(number);
    }

    @Builtin(
            name = "ROUND",
            forms = {
                @Form(takes = "double number", also = "DoubleRound"),
                @Form(takes = "bytearray number", mayFail = true)
            },
            doc =
                    "The nearest whole number, where halves go up. NaN gives 0, and a number out of range gives the nearest in range.",
            example = "ROUND(-2.5)",
            gives = "-2")
    static long round(double number) {
        return Math.round(number);
    }

    @Builtin(name = "ROUND_TO", mayFail = true)
    static double roundTo(long number, int digits, @Default("6") int mode) {
        return rounded(BigDecimal.valueOf(number), digits, mode).doubleValue();
    }

    @Builtin(name = "ROUND_TO", also = "FloatRoundTo", mayFail = true)
    static float roundTo(float number, int digits, @Default("6") int mode) {
        double count = nearestCount(number, digits, mode);
        // The quotient is rounded only once if both its terms are exact as floats.
        return Math.abs(count) < 0x1p24 && digits <= 10
                ? (float) count / (float) Unit.Decimal.powerOfTen(digits)
                : rounded(decimalOf(number), digits, mode).floatValue();
    }

    @Builtin(
            name = "ROUND_TO",
            also = "DoubleRoundTo",
            mayFail = true,
            doc =
                    "A number rounded to the given count of digits after the point. A negative count rounds before the point. The mode is one of Java's: 0 up, 1 down, 2 ceiling, 3 floor, 4 half up, 5 half down, 6 half even (the default), 7 unnecessary. NaN and the infinities stop the job.",
            example = "ROUND_TO(2.675, 2)",
            gives = "2.68")
    static double roundTo(double number, int digits, @Default("6") int mode) {
        double count = nearestCount(number, digits, mode);
        return Double.isNaN(count)
                ? rounded(decimalOf(number), digits, mode).doubleValue()
                : count / (double) Unit.Decimal.powerOfTen(digits);
    }

    @Builtin(
            name = "ROUND_TO",
            mayFail = true,
            forms = {
                @Form(takes = "bytearray number, bytearray digits"),
                @Form(takes = "bytearray number, bytearray digits, int mode")
            })
    static double roundUntyped(double number, int digits, @Default("6") int mode) {
        return roundTo(number, digits, mode);
    }

    /** Modes 4 to 6 round to the nearest, and differ only at a tie. Any other gives NaN. */
    private static double nearestCount(double number, int digits, int mode) {
        return mode >= 4 && mode <= 6 ? FloatingText.nearestCount(number, digits) : Double.NaN;
    }

    private static BigDecimal decimalOf(double number) {
        if (!Double.isFinite(number)) {
            throw new IllegalArgumentException(number + " has no digits to round; FILTER such rows out first");
        }
        return FloatingText.decimal(number);
    }

    private static BigDecimal rounded(BigDecimal number, int digits, int mode) {
        return number.setScale(Math.max(-MOST_DIGITS, Math.min(digits, MOST_DIGITS)), RoundingMode.valueOf(mode));
    }
}
