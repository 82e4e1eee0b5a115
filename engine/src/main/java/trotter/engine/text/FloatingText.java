package trotter.engine.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Floats and doubles as Java 17 prints them, and so as Apache Pig does. Later Javas give some of them other digits, such
 * as {@code 2.1474836E9} for {@code 2.14748365E9}, and a result must not change with the Java that runs it.
 * Only a few subnormal numbers, and a few near 1E25 whose last digit Java 17 gets wrong, still print differently.
 */
public final class FloatingText {
    private static final boolean JAVA_AGREES = Runtime.version().feature() < 19;
    private static final int DOUBLE_BITS = 53;
    private static final int FLOAT_BITS = 24;

    private FloatingText() {}

    public static String of(double value) {
        return JAVA_AGREES || allAgree(value, DOUBLE_BITS, Double.MIN_NORMAL)
                ? Double.toString(value)
                : workedOut(value);
    }

    public static String of(float value) {
        return JAVA_AGREES || allAgree(value, FLOAT_BITS, Float.MIN_NORMAL) ? Float.toString(value) : workedOut(value);
    }

    /** The decimal that it prints as. It must be finite. */
    public static BigDecimal decimal(double value) {
        double size = Math.abs(value);
        // In this range it prints without an exponent. No two decimals of 15 digits are the same double.
        if (size < 1e7 && (size >= 1e-3 || size == 0)) {
            for (int scale = 1; scale <= 8; scale++) {
                double count = Math.rint(value * NumberText.POWERS_OF_TEN[scale]);
                if (count / NumberText.POWERS_OF_TEN[scale] == value) {
                    return BigDecimal.valueOf((long) count, scale);
                }
            }
        }
        return new BigDecimal(of(value));
    }

    /**
     * The decimal that it prints as, rounded to the nearest count of its last place. It is NaN where arithmetic on doubles
     * cannot tell: close to a tie, for a count of 2^48 or more, and for places outside 0 to 15.
     */
    public static double nearestCount(double value, int places) {
        if (places < 0 || places > 15) {
            return Double.NaN;
        }
        double scaled = value * NumberText.POWERS_OF_TEN[places];
        double count = Math.rint(scaled);
        // Printing and scaling each move the number by at most one part in 2^53. Adding zero turns -0.0 into 0.0.
        return Math.abs(scaled - count) + Math.abs(scaled) * 0x1p-49 < 0.5 ? count + 0.0 : Double.NaN;
    }

    /**
     * Whether all Java versions print this value alike. They differ only for powers of two, subnormal numbers, and
     * numbers so large that neighbours are more than 1 apart.
     */
    private static boolean allAgree(double value, int bits, double leastNormal) {
        double size = Math.abs(value);
        return value == 0
                || !Double.isFinite(value)
                || (size >= leastNormal && size < 1L << bits && !isPowerOfTwo(size));
    }

    static String workedOut(double value) {
        return text(value, Math.ulp(value));
    }

    static String workedOut(float value) {
        return text(value, Math.ulp(value));
    }

    private static String text(double value, double gap) {
        double size = Math.abs(value);
        BigDecimal digits = (size < 0x1p63 && size == Math.rint(size) ? whole(size, gap) : shortest(size, gap))
                .stripTrailingZeros();
        int exponent = exponent(digits);
        boolean plain = exponent >= -3 && exponent < 7;
        BigDecimal shown = plain ? digits : digits.movePointLeft(exponent);
        return (value < 0 ? "-" : "")
                + shown.setScale(Math.max(1, shown.scale())).toPlainString()
                + (plain ? "" : "E" + exponent);
    }

    /**
     * The digits of a whole number that fits a long: all but those worth less than a quarter of the gap to its
     * neighbour.
     */
    private static BigDecimal whole(double size, double gap) {
        return new BigDecimal(size).setScale(-Math.max(0, exponent(new BigDecimal(gap / 4))), RoundingMode.HALF_UP);
    }

    /** The fewest digits, at least two, that are nearer to this number than to its neighbours. */
    private static BigDecimal shortest(double size, double gap) {
        BigDecimal exact = new BigDecimal(size);

        BigDecimal reach = new BigDecimal(gap).divide(BigDecimal.valueOf(isPowerOfTwo(size) ? 4 : 2));
        for (int count = 2; ; count++) {
            BigDecimal below = exact.round(new MathContext(count, RoundingMode.DOWN));
            BigDecimal above = below.add(BigDecimal.ONE.scaleByPowerOfTen(exponent(exact) + 1 - count));
            boolean belowDoes = exact.subtract(below).compareTo(reach) < 0;
            boolean aboveDoes = above.subtract(exact).compareTo(reach) < 0;
            if (belowDoes || aboveDoes) {
                return belowDoes == aboveDoes
                        ? exact.round(new MathContext(count, RoundingMode.HALF_EVEN))
                        : belowDoes ? below : above;
            }
        }
    }

    private static boolean isPowerOfTwo(double size) {
        return size == Math.scalb(1.0, Math.getExponent(size));
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }
}
