package trotter.engine.builtin.math;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import trotter.engine.builtin.call.CallSite;
import trotter.generator.Builtin;
import trotter.generator.PerCall;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Functions of a double. Outside their domain they give NaN. */
final class MathFunctions {
    private MathFunctions() {}

    @Builtin(name = "CEIL", doc = "A number rounded up to a whole number.", example = "CEIL(2.1)", gives = "3.0")
    static double ceiling(double number) {
        return Math.ceil(number);
    }

    @Builtin(name = "FLOOR", doc = "A number rounded down to a whole number.", example = "FLOOR(-2.1)", gives = "-3.0")
    static double floor(double number) {
        return Math.floor(number);
    }

    @Builtin(name = "SQRT", doc = "The square root, or NaN for a negative number.", example = "SQRT(9)", gives = "3.0")
    static double squareRoot(double number) {
        return Math.sqrt(number);
    }

    @Builtin(
            name = "POW",
            addition = true,
            doc = "A number raised to a power.",
            example = "POW(2, 10)",
            gives = "1024.0")
    static double power(double base, double exponent) {
        return Math.pow(base, exponent);
    }

    @Builtin(name = "CBRT", doc = "The cube root.", example = "CBRT(27.0)", gives = "3.0")
    static double cubeRoot(double number) {
        return Math.cbrt(number);
    }

    @Builtin(name = "EXP", doc = "Euler's number to a power.", example = "EXP(0)", gives = "1.0")
    static double exponential(double number) {
        return Math.exp(number);
    }

    @Builtin(
            name = "LOG",
            doc = "The natural logarithm, or NaN for a negative number.",
            example = "LOG(1)",
            gives = "0.0")
    static double logarithm(double number) {
        return Math.log(number);
    }

    @Builtin(
            name = "LOG10",
            doc = "The logarithm to base 10, or NaN for a negative number.",
            example = "LOG10(1000)",
            gives = "3.0")
    static double decimalLogarithm(double number) {
        return Math.log10(number);
    }

    @Builtin(name = "SIN", doc = "The sine of an angle in radians.", example = "SIN(0)", gives = "0.0")
    static double sine(double number) {
        return Math.sin(number);
    }

    @Builtin(name = "COS", doc = "The cosine of an angle in radians.", example = "COS(0)", gives = "1.0")
    static double cosine(double number) {
        return Math.cos(number);
    }

    @Builtin(name = "TAN", doc = "The tangent of an angle in radians.", example = "TAN(0)", gives = "0.0")
    static double tangent(double number) {
        return Math.tan(number);
    }

    @Builtin(name = "ASIN", doc = "The arc sine, in radians.", example = "ASIN(1)", gives = "1.5707963267948966")
    static double arcSine(double number) {
        return Math.asin(number);
    }

    @Builtin(name = "ACOS", doc = "The arc cosine, in radians.", example = "ACOS(-1)", gives = "3.141592653589793")
    static double arcCosine(double number) {
        return Math.acos(number);
    }

    @Builtin(name = "ATAN", doc = "The arc tangent, in radians.", example = "ATAN(1)", gives = "0.7853981633974483")
    static double arcTangent(double number) {
        return Math.atan(number);
    }

    @Builtin(name = "SINH", doc = "The hyperbolic sine.", example = "SINH(0)", gives = "0.0")
    static double hyperbolicSine(double number) {
        return Math.sinh(number);
    }

    @Builtin(name = "COSH", doc = "The hyperbolic cosine.", example = "COSH(0)", gives = "1.0")
    static double hyperbolicCosine(double number) {
        return Math.cosh(number);
    }

    @Builtin(name = "TANH", doc = "The hyperbolic tangent.", example = "TANH(0)", gives = "0.0")
    static double hyperbolicTangent(double number) {
        return Math.tanh(number);
    }

    @Builtin(
            name = "RANDOM",
            options = "seed",
            pure = false,
            schema = "randomField",
            doc =
                    "A number from 0 up to 1, drawn afresh for each row. With a seed, each task draws what `java.util.Random` gives for it.",
            define = "DEFINE seeded RANDOM('42');",
            example = "seeded()",
            gives = "0.7275636800328681")
    static double random(Draws draws) {
        return draws.generator.nextDouble();
    }

    static Field randomField(Schema arguments, List<String> options) {
        if (!options.isEmpty() && !options.get(0).matches("[-+]?[0-9]{1,18}")) {
            throw new IllegalArgumentException("the seed '" + options.get(0) + "' is not a whole number");
        }
        return new Field(null, SimpleType.DOUBLE);
    }

    @PerCall
    static final class Draws {
        private final RandomGenerator generator;

        Draws(CallSite site) {
            String seed = site.option(0, null);
            generator = seed != null ? new Random(Long.parseLong(seed)) : new SplittableRandom(seedOf(site));
        }

        /**
         * A seed that stays the same when a task is retried, and differs for each call in the script, also in each use
         * of a macro.
         */
        private static long seedOf(CallSite site) {
            long seed = site.task().seed();
            for (Span place = site.span(); place != null; place = place.call()) {
                seed = new SplittableRandom(seed).nextLong()
                        + 31L * place.source().text().hashCode()
                        + place.start();
            }
            return new SplittableRandom(seed).nextLong();
        }
    }
}
